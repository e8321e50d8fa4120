// Stands opposite the enemy, through the middle of the field.
#include "tank.h"

void maneuver(void) {
    Point enemy = enemy_position();
    Point opposite = {500 - enemy.x, 400 - enemy.y};
    if (distance_between(my_position(), opposite) > 12) {
        move(direction_to(my_position(), opposite));
    }
    int wanted = (int)(bearing(my_position(), enemy) + 0.5);
    int clockwise = (gunposition() - wanted + 360) % 360;
    if (clockwise > 1) rotateTurret(clockwise < 180 ? RIGHT : LEFT);
    fire();
}

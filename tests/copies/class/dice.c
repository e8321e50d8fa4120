// A random move in every tick, with a pull towards the enemy.
#include "tank.h"

void maneuver(void) {
    if (bot_random_between(1, 100) <= 40) {
        move(direction_to(my_position(), enemy_position()));
    } else {
        move(bot_random_between(0, 3));
    }
    double need = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    rotateTurret(need > 0 ? LEFT : RIGHT);
    fire();
}

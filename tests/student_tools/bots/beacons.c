// Does and logs what beacons.rs does, with the C SDK.
#include "beacons.h"

void maneuver(void) {
    int now = tick(), column = now % 12 - 1, row = now / 12 % 10 - 1;
    Point me = my_position(), enemy = enemy_position();
    Point after = walls_moved(me, now % 4), next = cell_center(cell_neighbor(cell_at(me), now % 4));
    Direction chase = walls_direction_to(me, enemy);
    bot_log("%d %d %d %d %d %d %d %d %d %d %d %d %d", score(id()), score(enemy_id()),
            reloading(id()), reloading(enemy_id()), wall(column, row), beacon(column, row), after.x,
            after.y, next.x, next.y, walls_are_between(me, enemy),
            walls_sees(me, gunposition(), enemy), chase);

    BOT_ASSERT(max_ticks() == 1000 && beacon_ticks() == 70);
    int64_t fuel = fuel_left();
    BOT_ASSERT(fuel > 0 && fuel < 10000000 && fuel_left() < fuel);

    move(now / 30 % 2 == 0 ? chase : (Direction)(now / 60 % 4));
    rotateTurret(angle_difference(gunposition(), bearing(my_position(), enemy)) > 0 ? LEFT : RIGHT);
    fire();
}

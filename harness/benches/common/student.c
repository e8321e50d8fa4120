// A model-written tank in the styles that a class hands in. The benchmark defines:
//   NEAR and FAR  it backs away when closer than NEAR, and closes in when further than FAR;
//   HEAD_START    it also backs away unless its aim is better by so many degrees (-180 is always);
//   DAWDLE        the percentage of ticks in which it forgets to aim.
#include "tank.h"

static double magnitude(double value) {
    return value < 0 ? -value : value;
}

static Direction away_from(Point threat) {
    Point here = my_position();
    Direction best = NORTH;
    for (Direction way = EAST; way <= WEST; way++) {
        double gap = distance_between(moved(here, way), threat);
        if (gap > distance_between(moved(here, best), threat)) best = way;
    }
    return best;
}

void maneuver(void) {
    Point here = my_position(), enemy = enemy_position();
    double angle = bearing(here, enemy), distance = distance_between(here, enemy);
    double turn = angle_difference(gunposition(), angle);
    double their_turn = angle_difference(target_gunposition(enemy_id()), angle + 180);
    bool is_ahead = magnitude(turn) + HEAD_START <= magnitude(their_turn);

    if (distance < (is_ahead ? NEAR : RANGE + 30)) {
        move(away_from(enemy));
    } else if (is_ahead && distance > FAR) {
        move(direction_to(here, enemy));
    }
    if (magnitude(turn) > 1 && bot_random_between(1, 100) > DAWDLE) {
        rotateTurret(turn > 0 ? LEFT : RIGHT);
    }
    fire();
}

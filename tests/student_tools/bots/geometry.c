// Logs the SDK's geometry for random points at every gun angle, as whole numbers.
#include "snark.h"
#include "tank.h"

static long long scaled(double number) {
    return (long long)(number * 1e9);
}

void hunt(void) {
    for (int angle = -360; angle < 720; angle++) {
        Point from, to;
        from.x = bot_random_between(15, 485);
        from.y = bot_random_between(15, 385);
        int reach = angle % 2 ? 200 : 16;
        to.x = from.x + bot_random_between(-reach, reach);
        to.y = from.y + bot_random_between(-reach, reach);
        Point tip = gun_tip(from, angle), next = moved(from, direction_to(from, to));
        bot_log("%d %d %d %d %d %d %d %d %d %d %lld %lld %lld", from.x, from.y, to.x, to.y, angle,
                sees(from, angle, to), tip.x, tip.y, next.x, next.y,
                scaled(distance_between(from, to)), scaled(bearing(from, to)),
                scaled(angle_difference(angle, to.x)));
    }
}

// The tutorial's tank as its exercise begins: the source of harness/core/src/copies/tutorial.wasm.
#include "tank.h"

void maneuver(void) {
    Point center = {FIELD_WIDTH / 2, FIELD_HEIGHT / 2};
    if (distanceTo(center.x, center.y) > 4) move(direction_to(my_position(), center));
    if (!target_insight()) rotateTurret(LEFT);
    fire();
}

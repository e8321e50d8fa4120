// The Snark hunt. Define `void hunt(void)`.
//
// The snark hides in one cell of a square grid. (0, 0) is the bottom left, and north is towards
// larger y. Every miss tells you which way it lies.
#ifndef SNARK_H
#define SNARK_H

#include "bot.h"

BOT_BEGIN_C

// Plays one whole hunt. Returning without a hit is giving up.
BOT_EXPORT("hunt")
void hunt(void);

// Where the snark lies, seen from your shot. HINT_NORTH means the same x and a larger y;
// HINT_NORTH_EAST means that both are larger, not always on the diagonal.
typedef enum {
    HINT_GAVE_UP = -1,
    HINT_HIT = 0,
    HINT_NORTH,
    HINT_NORTH_EAST,
    HINT_EAST,
    HINT_SOUTH_EAST,
    HINT_SOUTH,
    HINT_SOUTH_WEST,
    HINT_WEST,
    HINT_NORTH_WEST,
} Hint;

// The grid's side, 10 unless the contest changes it. Both x and y are below it.
BOT_IMPORT("snark_v1", "grid_size")
int grid_size(void);

// The shots that remain. A hunt has 5 unless the contest changes it.
BOT_IMPORT("snark_v1", "shots_left")
int shots_left(void);

// Shoots at a cell. -1 for x or y gives up, and any other cell off the grid is a fault.
// A hit or the last miss ends the hunt; a shot after that stops your bot and changes nothing.
BOT_IMPORT("snark_v1", "shoot")
Hint shoot(int x, int y);

// 1 if the snark's x is larger than the shot's, -1 if it is smaller, and 0 if they are equal.
static inline int hint_dx(Hint hint) {
    return (hint >= HINT_NORTH_EAST && hint <= HINT_SOUTH_EAST) - (hint >= HINT_SOUTH_WEST);
}

// The same for y.
static inline int hint_dy(Hint hint) {
    if (hint == HINT_NORTH_WEST || hint == HINT_NORTH || hint == HINT_NORTH_EAST) return 1;
    return -(hint >= HINT_SOUTH_EAST && hint <= HINT_SOUTH_WEST);
}

BOT_END_C

#endif

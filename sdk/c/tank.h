// The tank duel. Define `void maneuver(void)`; global and static variables last for the match.
//
// The field is 500 x 400 pixels, x to the right and y down. Gun angles are in degrees: 0 is down,
// 90 right, 180 up and 270 left.
//
// In each tick a tank has one move, one turret step and one shot, in any order. An action that has
// been used waits for the next tick. Your own actions show at once; you see the enemy as it stood
// when the tick began.
#ifndef TANK_H
#define TANK_H

#include "bot.h"

BOT_BEGIN_C

// Drives your tank. When it returns, it is called again in the next tick.
BOT_EXPORT("maneuver")
void maneuver(void);

enum {
    FIELD_WIDTH = 500,
    FIELD_HEIGHT = 400,
    WALL_MARGIN = 15,   // How close a tank's centre can come to a wall.
    MOVE_PIXELS = 4,    // The length of one move.
    TURN_DEGREES = 2,   // The size of one turret step.
    RANGE = 200,        // How far a gun reaches.
    AIM_TOLERANCE = 10, // How far from the line of fire a target may be and still be in sight.
    GUN_LENGTH = 25,    // From the centre of the turret to the tip of the gun.
};

// A way to drive. North is up the screen.
typedef enum {
    NORTH = 0,
    EAST = 1,
    SOUTH = 2,
    WEST = 3,
} Direction;

// A way to turn the turret. Left is anticlockwise on the screen, and makes the gun angle grow.
typedef enum {
    LEFT = 1,
    RIGHT = -1,
} Rotation;

// A place on the field, in pixels from its top left corner.
typedef struct {
    int x, y;
} Point;

// Actions

// Moves 4 pixels, or as far as the wall. Any other value than the four directions does nothing.
BOT_IMPORT("tank_v1", "move")
void move(Direction direction);

// Turns the gun by 2 degrees. Any other value than LEFT or RIGHT does nothing.
BOT_IMPORT("tank_v1", "rotateTurret")
void rotateTurret(Rotation rotation);

// Shoots if the enemy is in sight, and otherwise does nothing, so it is always worth trying.
BOT_IMPORT("tank_v1", "fire")
void fire(void);

// Ends this tick, and returns in the next.
BOT_IMPORT("tank_v1", "wait")
void wait(void);

// Your tank

// The current tick. The first is 1.
BOT_IMPORT("tank_v1", "tick")
int tick(void);

// The last tick that the match can have.
BOT_IMPORT("tank_v1", "max_ticks")
int max_ticks(void);

// Your seat: 0 is black, and 1 blue.
BOT_IMPORT("tank_v1", "id")
int id(void);

// Pixels from the left edge: 15 to 485.
BOT_IMPORT("tank_v1", "xcord")
int xcord(void);

// Pixels from the top edge: 15 to 385.
BOT_IMPORT("tank_v1", "ycord")
int ycord(void);

// Your gun angle, from 0 to 359. It starts at 90.
BOT_IMPORT("tank_v1", "gunposition")
int gunposition(void);

// The gun's dy over dx. It is infinite when the gun points straight up or down.
BOT_IMPORT("tank_v1", "gunslope")
double gunslope(void);

// Pixels from you to any point.
BOT_IMPORT("tank_v1", "distanceTo")
double distanceTo(int x, int y);

// The centre of your turret.
Point my_position(void);

// The enemy

// The enemy's seat, to give as a `target` below.
int enemy_id(void);

// The centre of the enemy's turret.
Point enemy_position(void);

// Whether the enemy is in range and your gun points at it, so that fire() would shoot.
BOT_IMPORT("tank_v1", "target_insight")
bool target_insight(void);

// Either tank, by seat. A target other than 0 or 1 is a fault.

// The target's pixels from the left edge.
BOT_IMPORT("tank_v1", "target_xpos")
int target_xpos(int target);

// The target's pixels from the top edge.
BOT_IMPORT("tank_v1", "target_ypos")
int target_ypos(int target);

// The target's gun angle.
BOT_IMPORT("tank_v1", "target_gunposition")
int target_gunposition(int target);

// Whether the target is lost. That ends a duel, so a running bot reads false.
BOT_IMPORT("tank_v1", "target_destroyed")
bool target_destroyed(int target);

// Whether the target is within 200 pixels. You always are.
BOT_IMPORT("tank_v1", "inrange")
bool inrange(int target);

// Whether you could fire at the target. You are never in your own sight.
BOT_IMPORT("tank_v1", "insight")
bool insight(int target);

// Geometry. Nothing here asks the harness.

// Pixels between two points, in a straight line.
double distance_between(Point from, Point to);

// The gun angle that points from one point at another, from 0 up to 360.
double bearing(Point from, Point to);

// The shorter turn from one angle to another: above -180 and up to 180. Positive means LEFT.
double angle_difference(double from, double to);

// The direction that brings a tank at `from` closest to `to`.
Direction direction_to(Point from, Point to);

// Where a tank would be after one move. The edges of the field stop it.
Point moved(Point from, Direction direction);

// The end of a tank's gun, to the nearest pixel.
Point gun_tip(Point position, int gun_angle);

// Whether a tank with this position and gun angle could fire at a tank at `target`.
// On a field without walls, it agrees exactly with the harness.
bool sees(Point position, int gun_angle, Point target);

// Drawing. Shapes show in the replay viewer for the tick in which they are drawn, and change
// nothing in the match. The first 64 of a tick are kept.

// These show on both the light and the dark field. Any 0xRRGGBB will do.
enum {
    COLOR_RED = 0xe5484d,
    COLOR_ORANGE = 0xf08c00,
    COLOR_GREEN = 0x2f9e44,
    COLOR_BLUE = 0x339af0,
    COLOR_PURPLE = 0xae5fe0,
    COLOR_GRAY = 0x868e96,
};

// Draws a straight line.
BOT_IMPORT("tank_v1", "draw_line")
void draw_line(int x1, int y1, int x2, int y2, uint32_t color);

// Draws the outline of a circle.
BOT_IMPORT("tank_v1", "draw_circle")
void draw_circle(int x, int y, int radius, uint32_t color);

// Writes text on the field. Its first 64 bytes are kept.
void draw_label(int x, int y, const char *text, uint32_t color);

// The same, for `length` bytes.
BOT_IMPORT("tank_v1", "draw_label")
void draw_label_bytes(int x, int y, const char *text, size_t length, uint32_t color);

BOT_END_C

#ifdef __cplusplus
// A computed direction is an int, which std::move would take and ignore.
inline void move(int direction) {
    move(static_cast<Direction>(direction));
}

inline void rotateTurret(int rotation) {
    rotateTurret(static_cast<Rotation>(rotation));
}
#endif

#endif

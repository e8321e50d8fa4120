#include "tank.h"

enum {
    UNIT = 65536, // The rules round sines to this many parts.
    SERIES_TERMS = 12,
};

static const double DEGREES_PER_RADIAN = 180 / 3.14159265358979323846;

Point my_position(void) {
    return (Point){xcord(), ycord()};
}

int enemy_id(void) {
    return 1 - id();
}

Point enemy_position(void) {
    int enemy = enemy_id();
    return (Point){target_xpos(enemy), target_ypos(enemy)};
}

double distance_between(Point from, Point to) {
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    return __builtin_sqrt(dx * dx + dy * dy);
}

// In degrees, for a ratio from 0 to 1.
static double arctangent(double ratio) {
    if (ratio == 1) return 45;
    // Halving the angle twice makes the series short.
    for (int i = 0; i < 2; i++) ratio /= 1 + __builtin_sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int n = SERIES_TERMS - 1; n >= 0; n--) sum = 1.0 / (2 * n + 1) - ratio * ratio * sum;
    return 4 * ratio * sum * DEGREES_PER_RADIAN;
}

double bearing(Point from, Point to) {
    double across = __builtin_fabs((double)to.x - from.x);
    double down = __builtin_fabs((double)to.y - from.y);
    if (across == 0 && down == 0) return 0;
    double angle = across <= down ? arctangent(across / down) : 90 - arctangent(down / across);
    if (to.y < from.y) angle = 180 - angle;
    return to.x < from.x ? 360 - angle : angle;
}

double angle_difference(double from, double to) {
    double turn = to - from;
    return turn + 360 * __builtin_floor((180 - turn) / 360);
}

Direction direction_to(Point from, Point to) {
    if (abs(to.x - from.x) >= abs(to.y - from.y)) return to.x < from.x ? WEST : EAST;
    return to.y < from.y ? NORTH : SOUTH;
}

static int within_walls(int pixel, int side) {
    if (pixel < WALL_MARGIN) return WALL_MARGIN;
    return pixel > side - WALL_MARGIN ? side - WALL_MARGIN : pixel;
}

Point moved(Point from, Direction direction) {
    int dx = (direction == EAST) - (direction == WEST);
    int dy = (direction == SOUTH) - (direction == NORTH);
    return (Point){within_walls(from.x + dx * MOVE_PIXELS, FIELD_WIDTH),
                   within_walls(from.y + dy * MOVE_PIXELS, FIELD_HEIGHT)};
}

// Rounded as in the rules. Each angle is worked out once, since fuel is scarce.
static double sine(int degrees) {
    static double known[180];
    degrees = (degrees % 360 + 360) % 360;
    double *value = &known[degrees % 180];
    if (*value == 0 && degrees % 180 != 0) {
        double x = degrees % 180 / DEGREES_PER_RADIAN, sum = 1;
        for (int n = SERIES_TERMS; n > 0; n--) sum = 1 - x * x * sum / (2 * n * (2 * n + 1));
        *value = __builtin_rint(x * sum * UNIT) / UNIT;
    }
    return degrees < 180 ? *value : -*value;
}

static double cosine(int degrees) {
    return sine(degrees % 360 + 90);
}

static int along_gun(double part) {
    return (int)(part * GUN_LENGTH + (part < 0 ? -0.5 : 0.5));
}

Point gun_tip(Point position, int gun_angle) {
    return (Point){position.x + along_gun(sine(gun_angle)),
                   position.y + along_gun(cosine(gun_angle))};
}

bool sees(Point position, int gun_angle, Point target) {
    // Whole numbers and 65,536ths of this size are exact in a double.
    double dx = (double)target.x - position.x, dy = (double)target.y - position.y;
    double s = sine(gun_angle), c = cosine(gun_angle);
    return dx * dx + dy * dy <= RANGE * RANGE && dx * s + dy * c >= 0 &&
           __builtin_fabs(dx * c - dy * s) <= AIM_TOLERANCE;
}

void draw_label(int x, int y, const char *text, uint32_t color) {
    draw_label_bytes(x, y, text, strlen(text), color);
}

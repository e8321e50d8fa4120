package tankharness;

import java.util.Map;

/**
 * The tank duel. Your bot is a class that extends this one, and has a method {@code maneuver}.
 *
 * <p>The field is 500 by 400 pixels, x to the right and y down. Gun angles are in degrees: 0 is
 * down, 90 right, 180 up and 270 left.
 *
 * <p>In each tick a tank has one move, one turret step and one shot, in any order. An action that
 * has been used waits for the next tick. Your own actions show at once. You see the enemy as it
 * stood when the tick began.
 */
public abstract class Tank {
    /** Up the screen, where y shrinks. */
    public static final int north = 0;
    /** To the right. */
    public static final int east = 1;
    /** Down the screen. */
    public static final int south = 2;
    /** To the left. */
    public static final int west = 3;
    /** Anticlockwise on the screen: the gun angle grows. */
    public static final int left = 1;
    /** Clockwise on the screen: the gun angle shrinks. */
    public static final int right = -1;

    /** In pixels. */
    public static final int FIELD_WIDTH = 500;
    /** In pixels. */
    public static final int FIELD_HEIGHT = 400;
    /** How close a tank's centre can come to a wall, in pixels. */
    public static final int WALL_MARGIN = 15;
    /** How far one move goes. */
    public static final int MOVE_PIXELS = 4;
    /** How far one turret step goes. */
    public static final int TURN_DEGREES = 2;
    /** How far a gun reaches, in pixels. */
    public static final int RANGE = 200;
    /** How far from the line of fire a target's centre may be and still be in sight, in pixels. */
    public static final int AIM_TOLERANCE = 10;
    /** In pixels. */
    public static final int GUN_LENGTH = 25;

    private static final Arena ARENA = new Arena();

    /** Your seat: 0 is black, and 1 is blue. */
    public volatile int ID;
    /** Your gun angle, from 0 to 359. It is always current, and assigning to it changes nothing. */
    public volatile int gunposition;
    /** The arena. {@code A.Targ[1 - ID]} is the enemy. */
    public volatile Arena A;

    private Walls walls;

    /** The harness calls this in each tick, unless your last call is still running. */
    public abstract void maneuver();

    /** Moves 4 pixels north, east, south or west. Any other number does nothing. */
    public void move(int direction) {
        Host.move(direction);
    }

    /** Turns the gun 2 degrees left or right. Any other number does nothing. */
    public void rotateTurret(int rotation) {
        Host.rotateTurret(rotation);
    }

    /** Shoots, if the enemy is in sight and the gun is loaded. Otherwise it does nothing. */
    public void fire() {
        Host.fire();
    }

    /** Ends your tick, and returns in the next one. */
    public void waitTick() {
        Host.waitTick();
    }

    /** Your x. */
    public int xcord() {
        return Host.xcord();
    }

    /** Your y. */
    public int ycord() {
        return Host.ycord();
    }

    /** Whether the target is within 200 pixels. You are always in your own range. */
    public boolean inrange(Target target) {
        return Host.inrange(target.seat);
    }

    /** Whether the target is in range and in your line of fire. You are never in your own sight. */
    public boolean insight(Target target) {
        return Host.insight(target.seat);
    }

    /** Whether the enemy is in sight. */
    public boolean target_insight() {
        return Host.target_insight();
    }

    /** Pixels from you to a point. */
    public double distanceTo(int x, int y) {
        return Host.distanceTo(x, y);
    }

    /** The same, for a point between the pixels. */
    public double distanceTo(double x, double y) {
        double dx = x - Host.xcord();
        double dy = y - Host.ycord();
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** The gun's dy over dx. It is infinite when the gun points straight up or down. */
    public double gunslope() {
        return Host.gunslope();
    }

    /** The current tick. It is 0 in a constructor. */
    public int tick() {
        return Host.tick();
    }

    /** The last tick that the match can have. */
    public int maxTicks() {
        return Host.max_ticks();
    }

    /** The fuel that is left in this tick. A search can stop before it runs out. */
    public long fuelLeft() {
        return Host.fuel_left();
    }

    /** The other tank. */
    public Target enemy() {
        return Host.id() == 0 ? Target.BLUE : Target.BLACK;
    }

    /** The centre of your turret. */
    public Point position() {
        return new Point(Host.xcord(), Host.ycord());
    }

    /** Your position and gun angle together. */
    public Pose pose() {
        return new Pose(Host.xcord(), Host.ycord(), Host.gunposition());
    }

    /** The gun angle that would point at a point, from 0 up to 360. */
    public double bearingTo(Point point) {
        return new Point(Host.xcord(), Host.ycord()).bearingTo(point);
    }

    /** The shorter turn from one angle to another: above -180 and up to 180. Positive is left. */
    public static double angleDifference(double from, double to) {
        double turn = (to - from) % 360;
        return turn > 180 ? turn - 360 : turn <= -180 ? turn + 360 : turn;
    }

    /** Draws on the replay, for this tick. A colour is 0xRRGGBB, or one of {@link Color}. */
    public void drawLine(double x1, double y1, double x2, double y2, int color) {
        Host.draw_line(pixel(x1), pixel(y1), pixel(x2), pixel(y2), color);
    }

    /** Draws the outline of a circle on the replay, for this tick. */
    public void drawCircle(double x, double y, double radius, int color) {
        Host.draw_circle(pixel(x), pixel(y), pixel(radius), color);
    }

    /** Writes on the replay, for this tick. The first 64 bytes are kept. */
    public void drawLabel(double x, double y, Object text, int color) {
        Host.draw_label(pixel(x), pixel(y), String.valueOf(text), color);
    }

    /** Under the beacons rules, the cell that you are in. */
    public Cell cell() {
        return Cell.at(new Point(Host.xcord(), Host.ycord()));
    }

    /** Under the beacons rules, all the walls. They never change in a match. */
    public Walls walls() {
        if (walls == null) {
            walls = new Walls(Host.walls());
        }
        return walls;
    }

    /** Under the beacons rules, whether a cell is a wall, or is off the grid. */
    public boolean wall(int column, int row) {
        return Host.wall(column, row);
    }

    /** Under the beacons rules, the value of each beacon that is there now, row by row. */
    public Map<Cell, Integer> beacons() {
        return Host.beacons();
    }

    /** Under the beacons rules, the value of the beacon that is in a cell now, or 0. */
    public int beacon(int column, int row) {
        return Host.beacon(column, row);
    }

    /** Under the beacons rules, how many ticks a beacon stays away after it is taken. */
    public int beaconTicks() {
        return Host.beacon_ticks();
    }

    /** Under the beacons rules, your score as the tick began. */
    public int score() {
        return Host.score(Host.id());
    }

    /** Under the beacons rules, the ticks in which you still cannot fire. 0 is a loaded gun. */
    public int reloading() {
        return Host.reloading(Host.id());
    }

    private static int pixel(double value) {
        return (int) Math.rint(value);
    }

    // The harness reads the fields through these.

    private int read$ID() {
        return Host.id();
    }

    private int read$gunposition() {
        return Host.gunposition();
    }

    private Arena read$A() {
        return ARENA;
    }
}

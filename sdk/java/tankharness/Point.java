package tankharness;

/** A place on the field, in pixels from its top left corner. */
public record Point(int x, int y) {
    /** The middle of the field. */
    public static final Point CENTER = new Point(Tank.FIELD_WIDTH / 2, Tank.FIELD_HEIGHT / 2);

    /** Pixels from here to another point, in a straight line. */
    public double distanceTo(Point other) {
        double dx = other.x - x;
        double dy = other.y - y;
        return Math.sqrt(dx * dx + dy * dy);
    }

    /** The gun angle that points from here at another point, from 0 up to 360. */
    public double bearingTo(Point other) {
        double degrees = Math.toDegrees(Math.atan2(other.x - x, other.y - y));
        return degrees < 0 ? degrees + 360 : degrees;
    }

    /** The direction that brings a tank here closest to another point. */
    public int directionTo(Point other) {
        if (Math.abs(other.x - x) >= Math.abs(other.y - y)) {
            return other.x < x ? Tank.west : Tank.east;
        }
        return other.y < y ? Tank.north : Tank.south;
    }

    /** Where a tank here would be after one move. The field's edges stop it. */
    public Point moved(int direction) {
        return switch (direction) {
            case Tank.north -> new Point(x, Math.max(y - Tank.MOVE_PIXELS, Tank.WALL_MARGIN));
            case Tank.east -> new Point(Math.min(x + Tank.MOVE_PIXELS, Tank.FIELD_WIDTH - Tank.WALL_MARGIN), y);
            case Tank.south -> new Point(x, Math.min(y + Tank.MOVE_PIXELS, Tank.FIELD_HEIGHT - Tank.WALL_MARGIN));
            case Tank.west -> new Point(Math.max(x - Tank.MOVE_PIXELS, Tank.WALL_MARGIN), y);
            default -> throw new IllegalArgumentException(direction + " is no direction; use north, east, south or west");
        };
    }
}

package tankharness;

/** Where a tank stands and where its gun points. Move it about to ask "what if?". */
public record Pose(int x, int y, int gunAngle) {
    /** The rules round each sine to 65,536ths. */
    private static final double[] SINES = new double[360];

    static {
        for (int degrees = 0; degrees < 360; degrees++) {
            SINES[degrees] = Math.round(65536 * Math.sin(Math.toRadians(degrees))) / 65536.0;
        }
    }

    /** The centre of the turret. */
    public Point position() {
        return new Point(x, y);
    }

    /** The pose after one move. */
    public Pose moved(int direction) {
        Point next = position().moved(direction);
        return new Pose(next.x(), next.y(), gunAngle);
    }

    /** The pose after one turret step, left or right. */
    public Pose rotated(int rotation) {
        return new Pose(x, y, Math.floorMod(gunAngle + rotation * Tank.TURN_DEGREES, 360));
    }

    /** The end of the gun, to the nearest pixel. */
    public Point gunTip() {
        return new Point(x + alongGun(sine(0)), y + alongGun(sine(90)));
    }

    /** Whether a point is within the gun's range. */
    public boolean inRange(Point target) {
        long dx = target.x() - x;
        long dy = target.y() - y;
        return dx * dx + dy * dy <= Tank.RANGE * Tank.RANGE;
    }

    /** Whether this tank could fire at a tank at that point, where no wall is between. */
    public boolean sees(Point target) {
        int dx = target.x() - x;
        int dy = target.y() - y;
        double sine = sine(0);
        double cosine = sine(90);
        return Math.abs(dx * cosine - dy * sine) <= Tank.AIM_TOLERANCE && dx * sine + dy * cosine >= 0
            && inRange(target);
    }

    private double sine(int ahead) {
        return SINES[Math.floorMod(gunAngle + ahead, 360)];
    }

    private static int alongGun(double part) {
        return (int) (part * Tank.GUN_LENGTH + Math.copySign(0.5, part));
    }
}

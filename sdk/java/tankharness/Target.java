package tankharness;

/** One of the two tanks. Its fields are always current, and assigning to them changes nothing. */
public final class Target {
    static final Target BLACK = new Target(0);
    static final Target BLUE = new Target(1);

    /** Its seat: 0 is black, and 1 is blue. */
    public volatile int ID;
    /** Its x. */
    public volatile int xpos;
    /** Its y. */
    public volatile int ypos;
    /** Its gun angle, from 0 to 359. */
    public volatile int gunposition;
    /** A duel ends with the first loss, so a bot that is running reads false. */
    public volatile boolean destroyed;

    final int seat;

    private Target(int seat) {
        this.seat = seat;
    }

    /** The centre of its turret, as it is now. A Point does not change later. */
    public Point position() {
        return new Point(Host.target_xpos(seat), Host.target_ypos(seat));
    }

    /** Its position and gun angle, as they are now. */
    public Pose pose() {
        return new Pose(Host.target_xpos(seat), Host.target_ypos(seat), Host.target_gunposition(seat));
    }

    /** Under the beacons rules, its score as the tick began. */
    public int score() {
        return Host.score(seat);
    }

    /** Under the beacons rules, the ticks in which it still cannot fire, this one included. */
    public int reloading() {
        return Host.reloading(seat);
    }

    @Override
    public String toString() {
        return "Target[ID=" + ID + ", xpos=" + xpos + ", ypos=" + ypos + ", gunposition=" + gunposition + "]";
    }

    // The harness reads the fields through these.

    private int read$ID() {
        return seat;
    }

    private int read$xpos() {
        return Host.target_xpos(seat);
    }

    private int read$ypos() {
        return Host.target_ypos(seat);
    }

    private int read$gunposition() {
        return Host.target_gunposition(seat);
    }

    private boolean read$destroyed() {
        return Host.target_destroyed(seat);
    }
}

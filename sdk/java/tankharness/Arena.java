package tankharness;

/** What a tank knows as {@code A}. */
public final class Arena {
    /** The two tanks, by seat. One of them is you. */
    public volatile Target[] Targ;

    private final Target[] targets = new Target[2];

    Arena() {}

    // The harness reads the field through this.
    private Target[] read$Targ() {
        targets[0] = Target.BLACK;
        targets[1] = Target.BLUE;
        return targets;
    }
}

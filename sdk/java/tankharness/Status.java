package tankharness;

/** Whether a player of Memory Atlas still takes turns. */
public enum Status {
    PLAYING,
    /** They failed a turn, and sit out until the other player declares. */
    LOCKED_OUT,
    /** Their score is final. */
    DECLARED
}

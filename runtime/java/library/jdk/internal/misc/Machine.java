package jdk.internal.misc;

/** What the library asks of the machine itself. */
public final class Machine {
    private Machine() {}

    public static native void print(String text);

    public static native long randomBits();

    /** Gives null if the library has no such file. */
    public static native byte[] read(String path);

    /** Stops the program, whatever it catches. It never returns. */
    public static native Error refuse(String reason);
}

package jdk.internal.misc;

final class VMPatch {
    static void initialize() {}

    static String getSavedProperty(String key) {
        return null;
    }

    /** The system has started. */
    static int initLevel() {
        return 4;
    }

    static boolean isBooted() {
        return true;
    }
}

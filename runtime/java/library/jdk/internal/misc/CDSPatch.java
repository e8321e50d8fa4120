package jdk.internal.misc;

/** There is no archive of classes. */
final class CDSPatch {
    static {}

    static void initializeFromArchive(Class<?> type) {}

    /** It decides the order of Set.of and Map.of, which a real machine changes in every run. */
    static long getRandomSeedForDumping() {
        return 1;
    }
}

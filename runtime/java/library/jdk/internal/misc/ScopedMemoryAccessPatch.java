package jdk.internal.misc;

final class ScopedMemoryAccessPatch {
    static void registerNatives() {}
}

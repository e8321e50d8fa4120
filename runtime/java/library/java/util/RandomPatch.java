package java.util;

import jdk.internal.misc.Machine;

final class RandomPatch {
    // What the library prepares here is only for reading one back from a file.
    static {}

    static long seedUniquifier() {
        return Machine.randomBits();
    }
}

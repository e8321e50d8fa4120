package java.lang;

import jdk.internal.misc.Machine;

/** A generator that was kept would be in the image, and give the same numbers in every run. */
final class MathPatch {
    static double random() {
        return (Machine.randomBits() >>> 11) * 0x1.0p-53;
    }
}

package java.util.concurrent;

import jdk.internal.misc.Machine;
import jdk.internal.misc.Unsafe;

final class ThreadLocalRandomPatch {
    static ThreadLocalRandom instance;

    static {
        try {
            instance = (ThreadLocalRandom) Unsafe.getUnsafe().allocateInstance(ThreadLocalRandom.class);
        } catch (InstantiationException impossible) {
            throw new AssertionError(impossible);
        }
        ((ThreadLocalRandomPatch) (Object) instance).initialized = true;
    }

    boolean initialized;

    static ThreadLocalRandom current() {
        return instance;
    }

    long nextSeed() {
        return Machine.randomBits();
    }
}

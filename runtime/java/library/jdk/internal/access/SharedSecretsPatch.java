package jdk.internal.access;

import jdk.internal.misc.Unsafe;

final class SharedSecretsPatch {
    static {}

    static void ensureClassInitialized(Class<?> type) {
        Unsafe.getUnsafe().ensureClassInitialized(type);
    }
}

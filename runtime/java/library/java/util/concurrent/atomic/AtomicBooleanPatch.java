package java.util.concurrent.atomic;

/** The library uses a VarHandle here, which this machine does not have. */
final class AtomicBooleanPatch {
    int value;

    static {}

    boolean compareAndSet(boolean expected, boolean given) {
        boolean isExpected = (value != 0) == expected;
        if (isExpected) {
            value = given ? 1 : 0;
        }
        return isExpected;
    }

    boolean getAndSet(boolean given) {
        boolean old = value != 0;
        value = given ? 1 : 0;
        return old;
    }
}

package java.util.concurrent.atomic;

/** The library uses a VarHandle here, which this machine does not have. */
final class AtomicReferencePatch {
    Object value;

    static {}

    boolean compareAndSet(Object expected, Object given) {
        boolean isExpected = value == expected;
        if (isExpected) {
            value = given;
        }
        return isExpected;
    }

    boolean weakCompareAndSetVolatile(Object expected, Object given) {
        return compareAndSet(expected, given);
    }

    Object getAndSet(Object given) {
        Object old = value;
        value = given;
        return old;
    }
}

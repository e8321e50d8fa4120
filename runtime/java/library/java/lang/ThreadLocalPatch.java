package java.lang;

/** There is one thread, so there is one value. */
class ThreadLocalPatch {
    Object value;
    boolean isSet;

    native Object initialValue();

    Object get() {
        if (!isSet) {
            value = initialValue();
            isSet = true;
        }
        return value;
    }

    void set(Object given) {
        value = given;
        isSet = true;
    }

    void remove() {
        value = null;
        isSet = false;
    }
}

package java.lang.ref;

/** The collector never clears one, so no thread has to pass them on. */
class ReferencePatch {
    Object referent;

    static {}

    boolean refersTo0(Object other) {
        return referent == other;
    }

    void clear0() {
        referent = null;
    }
}

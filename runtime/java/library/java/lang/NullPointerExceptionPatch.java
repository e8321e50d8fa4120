package java.lang;

final class NullPointerExceptionPatch extends RuntimeException {
    native String getExtendedNPEMessage();

    /** The library's own relies on a constructor, which the machine does not run for its exceptions. */
    @Override
    public String getMessage() {
        String given = super.getMessage();
        return given == null ? getExtendedNPEMessage() : given;
    }
}

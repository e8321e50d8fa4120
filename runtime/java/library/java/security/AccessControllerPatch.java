package java.security;

final class AccessControllerPatch {
    static <T> T doPrivileged(PrivilegedAction<T> action) {
        return action.run();
    }
}

package java.lang;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import jdk.internal.misc.Machine;

final class ClassPatch {
    /** Where the machine keeps the class. */
    int address;

    Object[] enumConstants;

    native Object[] callValues();

    native boolean isEnum();

    native String getPackageName();

    Object[] getEnumConstantsShared() {
        if (enumConstants == null && isEnum()) {
            enumConstants = callValues();
        }
        return enumConstants;
    }

    /** Only an error's message asks, and the library's way needs reflection. */
    String getCanonicalName() {
        return ((Class<?>) (Object) this).getName().replace('$', '.');
    }

    InputStream getResourceAsStream(String name) {
        byte[] bytes =
            Machine.read(name.startsWith("/") ? name.substring(1) : getPackageName().replace('.', '/') + "/" + name);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }
}

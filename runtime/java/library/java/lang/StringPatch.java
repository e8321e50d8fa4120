package java.lang;

import jdk.internal.misc.QuickFormat;

final class StringPatch {
    static String format(String format, Object[] values) {
        return QuickFormat.format(format, values);
    }

    String formatted(Object[] values) {
        return QuickFormat.format((String) (Object) this, values);
    }
}

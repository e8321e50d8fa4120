package org.eclipse.jdt.internal.compiler.util;

import java.util.Locale;
import java.util.ResourceBundle;

final class MessagesPatch {
    /** It does nothing if there is no such field. */
    static native void setField(Class<?> type, String name, String text);

    /** The compiler's own way needs reflection. */
    static void initializeMessages(String name, Class<?> type) {
        ResourceBundle bundle = ResourceBundle.getBundle(name, Locale.US);
        bundle.keySet().forEach(key -> setField(type, key, bundle.getString(key)));
    }
}

package java.util;

import java.io.IOException;
import java.io.StringReader;
import jdk.internal.misc.Machine;

/** Only for the compiler's messages. */
final class ResourceBundlePatch {
    static ResourceBundle getBundle(String name, Locale locale) throws IOException {
        return new PropertyResourceBundle(
            new StringReader(new String(Machine.read(name.replace('.', '/') + ".properties"))));
    }
}

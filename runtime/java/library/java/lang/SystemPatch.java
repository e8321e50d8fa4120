package java.lang;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Properties;
import jdk.internal.misc.Console;

final class SystemPatch {
    static InputStream in;
    static PrintStream out;
    static PrintStream err;
    static Properties props;
    static String lineSeparator;

    static native void setJavaLangAccess();

    /** It takes the place of the library's own start-up, which needs files and threads. */
    static void start() {
        setJavaLangAccess();
        lineSeparator = "\n";
        props = new Properties();
        props.put("line.separator", lineSeparator);
        props.put("file.encoding", "UTF-8");
        props.put("user.country", "US");
        props.put("java.class.version", "61.0");
        props.put("java.specification.version", "17");
        in = InputStream.nullInputStream();
        out = new Console();
        err = new Console();
    }

    static void setIn0(InputStream stream) {
        in = stream;
    }

    static void setOut0(PrintStream stream) {
        out = stream;
    }

    static void setErr0(PrintStream stream) {
        err = stream;
    }
}

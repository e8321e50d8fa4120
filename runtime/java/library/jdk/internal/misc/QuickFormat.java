package jdk.internal.misc;

import java.util.Formattable;
import java.util.Formatter;
import java.util.Locale;

/** The formats that most programs use, at a small part of the cost of a Formatter. */
public final class QuickFormat {
    private QuickFormat() {}

    public static String format(String format, Object[] values) {
        if (values == null || !isPlain(format, values.length)) {
            return new Formatter().format(format, values).toString();
        }
        StringBuilder text = new StringBuilder(2 * format.length());
        int start = 0;
        int next = 0;
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', start)) {
            text.append(format.substring(start, at));
            char letter = format.charAt(at + 1);
            start = at + (letter == '.' ? 4 : 2);
            if (letter == 'n' || letter == '%') {
                text.append(letter == 'n' ? '\n' : '%');
            } else if (!append(text, letter, letter == '.' ? format.charAt(at + 2) - '0' : 6, values[next++])) {
                new Formatter(text).format(format.substring(at, start), values[next - 1]);
            }
        }
        return text.append(format.substring(start)).toString();
    }

    /** Whether it has only %d, %s, %f, %.2f and the like, %n and %%, and a value for each. */
    private static boolean isPlain(String format, int values) {
        for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', at + 2)) {
            char letter = at + 1 < format.length() ? format.charAt(at + 1) : ' ';
            boolean hasPlaces = letter == '.' && format.startsWith("f", at + 3) && format.charAt(at + 2) >= '0'
                && format.charAt(at + 2) <= '9';
            if (hasPlaces || letter == 'd' || letter == 's' || letter == 'f') {
                values--;
            } else if (letter != 'n' && letter != '%') {
                return false;
            }
        }
        return values >= 0 && Locale.getDefault(Locale.Category.FORMAT) == Locale.US;
    }

    private static boolean append(StringBuilder text, char letter, int places, Object value) {
        if (letter == 'd' ? value instanceof Integer || value instanceof Long
                          : letter == 's' && !(value instanceof Formattable)) {
            text.append(String.valueOf(value));
            return true;
        }
        return letter != 'd' && letter != 's' && value instanceof Double real && appendReal(text, real, places);
    }

    /** It declines a number that is so close to a half that the product's own rounding could decide. */
    private static boolean appendReal(StringBuilder text, double value, int places) {
        long scale = 1;
        for (int place = 0; place < places; place++) {
            scale *= 10;
        }
        double scaled = Math.abs(value) * scale;
        long rounded = (long) (scaled + 0.5);
        if (!(scaled < 1e11 && Math.abs(scaled - rounded) < 0.499)) {
            return false;
        }
        text.append(Double.doubleToRawLongBits(value) < 0 ? "-" : "").append(Long.toString(rounded / scale));
        if (places > 0) {
            text.append('.').append(Long.toString(rounded % scale + scale).substring(1));
        }
        return true;
    }
}

package java.text;

import java.util.Locale;
import jdk.internal.misc.Machine;

final class NumberFormatPatch {
    static NumberFormat getInstance(Locale locale, NumberFormat.Style style, int kind) {
        String pattern = switch (kind) {
            case 0 -> "#,##0.###"; case 1 -> locale.getCountry().isEmpty() ? null:
                "\u00A4#,##0.00";
            case 2 -> "#,##0%";
            case 4 -> "#,##0";
            default -> null;
        };
        if (pattern == null) {
            throw Machine.refuse("this kind of NumberFormat is not supported here; use a DecimalFormat with a pattern");
        }
        NumberFormat format = new DecimalFormat(pattern, new DecimalFormatSymbols(locale));
        format.setParseIntegerOnly(kind == 4);
        return format;
    }
}

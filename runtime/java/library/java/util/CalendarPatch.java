package java.util;

import jdk.internal.misc.Machine;

/** A format such as %tY leads here. */
final class CalendarPatch {
    static Calendar getInstance(Locale locale) {
        throw Machine.refuse("formatting a date is not supported");
    }
}

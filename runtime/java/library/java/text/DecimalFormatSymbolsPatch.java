package java.text;

import java.util.List;
import java.util.Locale;
import jdk.internal.misc.Machine;

/** The library has no data about countries here, so numbers are written as in English. */
final class DecimalFormatSymbolsPatch {
    Locale locale;
    String currencySymbol;
    String intlCurrencySymbol;
    boolean currencyInitialized;

    static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    void initialize(Locale given) {
        if (!List.of(Locale.US, Locale.ROOT, Locale.ENGLISH, Locale.UK).contains(given)) {
            throw Machine.refuse("numbers can be formatted only in English here, and not for the locale " + given);
        }
        locale = given;
        DecimalFormatSymbols own = (DecimalFormatSymbols) (Object) this;
        own.setDecimalSeparator('.');
        own.setMonetaryDecimalSeparator('.');
        own.setGroupingSeparator(',');
        own.setMonetaryGroupingSeparator(',');
        own.setPatternSeparator(';');
        own.setPercent('%');
        own.setPerMill('\u2030');
        own.setZeroDigit('0');
        own.setDigit('#');
        own.setMinusSign('-');
        own.setExponentSeparator("E");
        own.setExponentialSymbol('E');
        own.setInfinity("\u221E");
        own.setNaN("NaN");
    }

    void initializeCurrency(Locale given) {
        if (!currencyInitialized) {
            boolean isUs = given.equals(Locale.US);
            boolean isUk = given.equals(Locale.UK);
            currencySymbol = isUs ? "$" : isUk ? "\u00A3" : "\u00A4";
            intlCurrencySymbol = isUs ? "USD" : isUk ? "GBP" : "XXX";
            currencyInitialized = true;
        }
    }
}

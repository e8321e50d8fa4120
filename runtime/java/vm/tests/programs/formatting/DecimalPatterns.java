import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

public class DecimalPatterns {
    public static void main(String[] args) {
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.US);
        String[] patterns = {"0.00", "#.##", "#,##0.0", "000", "0.0%", "0.00E0", "$#,##0.00;($#,##0.00)"};
        for (String pattern : patterns) {
            DecimalFormat format = new DecimalFormat(pattern, symbols);
            System.out.println(format.format(0.125) + " " + format.format(-9876.555) + " " + format.format(42));
        }
        DecimalFormat whole = new DecimalFormat("0");
        System.out.println(whole.format(2.5) + " " + whole.format(3.5));
        whole.setRoundingMode(RoundingMode.HALF_UP);
        System.out.println(whole.format(2.5));
    }
}

import java.math.BigDecimal;

public class FloatingFormats {
    public static void main(String[] args) {
        double[] values = {0, -0.0, 2.5, 1.005, -1234567.891, 0.000012345, Double.NaN, 1 / 0.0};
        for (double value : values) {
            System.out.printf("[%f] [%<.2f] [%<.0f] [%<12.3f] [%<-12.1f]%n", value);
            System.out.printf("[%e] [%<.2E] [%<g] [%<,.2f] [%<+012.2f] [%<(.1f]%n", value);
        }
        System.out.printf("%.10f %a%n", 0.1f, values[2]);
        System.out.printf("%.2f%n", new BigDecimal("2.675"));
        System.out.println(String.format("%5.1f%%", 100.0 * 2 / 3));
        System.out.println(String.format("%.3g %#.0f", values[4], values[2]));
    }
}

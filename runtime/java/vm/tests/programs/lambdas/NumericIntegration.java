import java.util.function.DoubleUnaryOperator;

public class NumericIntegration {
    static double integrate(DoubleUnaryOperator function, double from, double to) {
        int strips = 1000;
        double width = (to - from) / strips;
        double sum = 0;
        for (int i = 0; i < strips; i++) {
            sum += function.applyAsDouble(from + (i + 0.5) * width);
        }
        return sum * width;
    }

    public static void main(String[] args) {
        System.out.printf("%.9f%n", integrate(x -> x * x, 0, 3));
        System.out.printf("%.9f%n", integrate(Math::sin, 0, Math.PI));
        System.out.printf("%.9f%n", integrate(x -> 4 / (1 + x * x), 0, 1));
    }
}

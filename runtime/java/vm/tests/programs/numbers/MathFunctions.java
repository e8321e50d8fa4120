public class MathFunctions {
    public static void main(String[] args) {
        for (double x : new double[] {0.1, 0.5, 1, 2.5}) {
            System.out.printf("%.9f %.9f %.9f%n", Math.sin(x), Math.cos(x), Math.tan(x));
            System.out.printf("%.9f %.9f %.9f%n", Math.exp(x), Math.log(x), Math.log10(x));
            System.out.printf("%.9f %.9f %.9f%n", Math.sqrt(x), Math.cbrt(x), Math.pow(x, 1.5));
            System.out.printf("%.9f %.9f %.9f%n", Math.asin(x), Math.acos(x), Math.atan(x));
            System.out.printf("%.9f %.9f %.9f%n", Math.sinh(x), Math.cosh(x), Math.tanh(x));
            System.out.printf("%.9f %.9f%n", Math.log1p(x), Math.expm1(x));
        }
        double angle = Math.atan2(4, -3);
        System.out.printf("%.9f %.9f%n", Math.toDegrees(angle), Math.hypot(4, -3));
        System.out.printf("%.9f%n", Math.toRadians(135));
    }
}

public class DoubleToString {
    public static void main(String[] args) {
        double value = 1.25e-5;
        for (int i = 0; i < 14; i++) {
            System.out.println(Double.toString(value) + " " + Float.toString((float) value));
            value *= 10;
        }
        double[] edges = {0.001, 9999999, 1e7, 0.1 + 0.2, 100.0 / 3, Double.MAX_VALUE, Double.MIN_VALUE};
        for (double edge : edges) {
            String text = String.valueOf(edge);
            System.out.println(text + " " + (Double.parseDouble(text) == edge));
        }
        System.out.println(Float.MIN_VALUE + " " + Float.MAX_VALUE + " " + Double.toHexString(value));
    }
}

public class PrimitiveCasts {
    public static void main(String[] args) {
        double[] values = {3.99, -3.99, 300.7, 1e10, -1e30, Double.NaN, Double.POSITIVE_INFINITY};
        for (double value : values) {
            float single = (float) value;
            System.out.print((byte) value + " " + (short) value + " " + (int) (char) value + " ");
            System.out.println((int) value + " " + (long) value + " " + (int) single + " " + (long) single);
        }
        for (long value : new long[] {16_777_217, 9_007_199_254_740_993L, -129}) {
            System.out.println((float) value + " " + (double) value + " " + (int) value + " " + (byte) value);
        }
        int odd = 123_456_789;
        System.out.println((int) (float) odd + " " + (double) odd);
    }
}

public class FloatPrecision {
    public static void main(String[] args) {
        float single = 0;
        double twice = 0;
        for (int i = 0; i < 1000; i++) {
            single += 0.1f;
            twice += 0.1;
        }
        System.out.println(single + " " + twice + " " + (double) single);
        float epsilon = 1;
        while (1 + epsilon / 2 > 1) {
            epsilon /= 2;
        }
        System.out.println(epsilon + " " + Math.ulp(1.0) + " " + Math.nextUp(1f));
        System.out.println(single * Float.MAX_VALUE + " " + (-single - 1) + " " + single % 7);
        System.out.println(Integer.toHexString(Float.floatToIntBits(single)));
        System.out.println(Long.toHexString(Double.doubleToLongBits(twice)));
    }
}

import java.util.Arrays;

public class SpecialDoubles {
    public static void main(String[] args) {
        double zero = 0.0;
        double nan = zero / zero;
        double negative = -zero;
        System.out.println((nan == nan) + " " + (nan != nan) + " " + (nan < 1) + " " + (nan >= 1));
        System.out.println((zero == negative) + " " + 1 / negative + " " + (negative + zero));
        System.out.println(Double.compare(zero, negative) + " " + Double.valueOf(nan).equals(nan));
        System.out.println(Math.min(zero, negative) + " " + Math.max(nan, 1) + " " + Math.abs(negative));
        float single = (float) nan;
        System.out.println((single > 0) + " " + (single <= 0) + " " + Float.isNaN(single));
        double[] values = {nan, 1, zero, negative, -1 / zero};
        Arrays.sort(values);
        System.out.println(Arrays.toString(values));
    }
}

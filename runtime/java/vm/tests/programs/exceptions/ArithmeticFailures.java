import java.util.function.LongSupplier;

public class ArithmeticFailures {
    static void attempt(LongSupplier action) {
        try {
            System.out.println(action.getAsLong());
        } catch (ArithmeticException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        int zero = args.length;
        attempt(() -> 1 / zero);
        attempt(() -> 1 % zero);
        attempt(() -> 1L / zero);
        attempt(() -> 1L % zero);
        attempt(() -> (long) (1.0 / zero));
        attempt(() -> Math.floorMod(1, zero));
        attempt(() -> Math.addExact(Integer.MAX_VALUE, 1));
        attempt(() -> Math.multiplyExact(1L << 40, 1L << 40));
        attempt(() -> Math.toIntExact(1L << 31));
    }
}

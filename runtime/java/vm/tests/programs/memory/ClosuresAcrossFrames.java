import java.util.function.IntSupplier;

public class ClosuresAcrossFrames {
    static IntSupplier capture(int value) {
        int[] block = new int[2000];
        block[1999] = value;
        return () -> block[1999];
    }

    static long combine(IntSupplier held, long below) {
        return below * 3 + held.getAsInt();
    }

    static long descend(int depth, int seed) {
        if (depth == 0) {
            return seed;
        }
        int noise = 0;
        for (int i = 0; i < 10; i++) {
            noise += capture(i * seed).getAsInt();
        }
        // The first argument lives only on the operand stack while the deeper calls allocate.
        return combine(capture(depth + noise), descend(depth - 1, seed));
    }

    public static void main(String[] args) {
        for (int seed = 1; seed <= 5; seed++) {
            System.out.println(seed + " " + descend(180, seed));
        }
    }
}

import java.util.Arrays;

public class ArrayFailures {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("fine");
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        int[] numbers = new int[3];
        Object[] texts = new String[2];
        attempt(() -> numbers[3]++);
        attempt(() -> texts[-1] = "alpha");
        attempt(() -> texts[0] = 42);
        attempt(() -> texts[1] = null);
        attempt(() -> System.out.println(new long[numbers.length - 5].length));
        attempt(() -> System.out.println(new int[2][-numbers.length].length));
        attempt(() -> System.arraycopy(numbers, 1, numbers, 0, 3));
        attempt(() -> Arrays.copyOfRange(numbers, 2, 1));
    }
}

import java.util.function.Supplier;

public class StringBounds {
    static void attempt(Supplier<Object> action) {
        try {
            System.out.println("[" + action.get() + "]");
        } catch (StringIndexOutOfBoundsException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        String word = "alpha";
        for (int index : new int[] {-1, 4, 5, 6}) {
            attempt(() -> word.charAt(index));
            attempt(() -> word.substring(index));
        }
        attempt(() -> word.substring(3, 2));
        attempt(() -> new StringBuilder(word).deleteCharAt(5));
        attempt(() -> new StringBuilder(word).insert(9, "x"));
    }
}

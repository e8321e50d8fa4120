import java.util.NoSuchElementException;
import java.util.Optional;

public class OptionalValues {
    static Optional<Integer> half(int value) {
        return value % 2 == 0 ? Optional.of(value / 2) : Optional.empty();
    }

    public static void main(String[] args) {
        for (int value : new int[] {12, 6, 5}) {
            Optional<Integer> quarter = half(value).flatMap(OptionalValues::half);
            System.out.println(quarter + " " + quarter.map(n -> n * 1.5).orElse(-1.0));
            half(value).filter(n -> n > 3).ifPresentOrElse(System.out::println, () -> System.out.println("none"));
        }
        System.out.println(Optional.<String>ofNullable(null).or(() -> Optional.of("spare")).get());
        try {
            half(1).orElseThrow();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
    }
}

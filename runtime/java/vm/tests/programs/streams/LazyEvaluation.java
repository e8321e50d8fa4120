import java.util.stream.Stream;

public class LazyEvaluation {
    public static void main(String[] args) {
        Stream<Integer> pipeline = Stream.of(3, 8, 5, 12, 7, 20)
                .peek(n -> System.out.println("saw " + n))
                .filter(n -> n % 2 == 0)
                .map(n -> n * n);
        System.out.println("built");
        System.out.println(pipeline.filter(n -> n > 100).findFirst());
        try {
            System.out.println(pipeline.count());
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}

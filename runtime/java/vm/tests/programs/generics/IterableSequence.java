import java.util.Iterator;
import java.util.function.UnaryOperator;

public class IterableSequence {
    static <T> Iterable<T> sequence(T first, UnaryOperator<T> step, int length) {
        return () -> new Iterator<>() {
            private T current = first;
            private int produced;

            @Override
            public boolean hasNext() {
                return produced < length;
            }

            @Override
            public T next() {
                T result = current;
                current = step.apply(current);
                produced++;
                return result;
            }
        };
    }

    public static void main(String[] args) {
        for (int power : sequence(1, n -> n * 3, 5)) {
            System.out.println(power);
        }
        sequence("o", text -> "(" + text + ")", 3).forEach(System.out::println);
    }
}

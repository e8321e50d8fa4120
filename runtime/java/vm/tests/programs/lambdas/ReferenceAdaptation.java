import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

public class ReferenceAdaptation {
    static long square(long value) {
        return value * value;
    }

    static String show(Object value) {
        return value.getClass().getSimpleName() + " " + value;
    }

    public static void main(String[] args) {
        IntToLongFunction widenArgument = ReferenceAdaptation::square;
        IntToDoubleFunction widenBoth = ReferenceAdaptation::square;
        Function<Integer, Long> unboxThenWiden = ReferenceAdaptation::square;
        ToLongFunction<Character> fromCharacter = ReferenceAdaptation::square;
        IntFunction<String> boxArgument = ReferenceAdaptation::show;
        ToDoubleFunction<String> unboxResult = Integer::valueOf;
        Supplier<Object> boxResult = "alpha"::length;
        System.out.println(widenArgument.applyAsLong(100_000) + " " + widenBoth.applyAsDouble(-3));
        System.out.println(unboxThenWiden.apply(12) + " " + fromCharacter.applyAsLong('A'));
        System.out.println(boxArgument.apply(5) + " " + unboxResult.applyAsDouble("8") + " " + show(boxResult.get()));
        AtomicLong total = new AtomicLong();
        Consumer<Integer> dropResult = total::addAndGet;
        dropResult.accept(41);
        System.out.println(total);
    }
}

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

public class FunctionComposition {
    public static void main(String[] args) {
        Function<Integer, Integer> twice = n -> n * 2;
        Function<Integer, Integer> addThree = n -> n + 3;
        System.out.println(twice.andThen(addThree).apply(5) + " " + twice.compose(addThree).apply(5));
        Function<Integer, Function<Integer, Integer>> subtract = a -> b -> a - b;
        System.out.println(subtract.apply(10).andThen(Function.identity()).apply(4));
        Predicate<String> empty = String::isEmpty;
        Predicate<String> brief = empty.negate().and(text -> text.length() < 5);
        System.out.println(brief.test("") + " " + brief.test("beta") + " " + brief.or(empty).test("alpha"));
        Consumer<String> show = System.out::println;
        show.andThen(text -> System.out.println(text.length())).accept("gamma");
    }
}

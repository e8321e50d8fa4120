import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

public class MethodReferenceKinds {
    static class Greeter {
        String greet(String name) {
            return "hello " + name;
        }
    }

    static class LoudGreeter extends Greeter {
        @Override
        String greet(String name) {
            UnaryOperator<String> inherited = super::greet;
            return inherited.andThen(this::shout).apply(name);
        }

        private String shout(String text) {
            return text.toUpperCase();
        }
    }

    public static void main(String[] args) {
        IntFunction<String> hex = Integer::toHexString;
        UnaryOperator<String> bound = new Greeter()::greet;
        BiFunction<Greeter, String, String> unbound = Greeter::greet;
        ToIntFunction<List<String>> size = List::size;
        Function<Integer, List<Integer>> varargs = Arrays::asList;
        System.out.println(hex.apply(48879) + " " + bound.apply("alpha"));
        System.out.println(unbound.apply(new LoudGreeter(), "beta"));
        System.out.println(size.applyAsInt(List.of("a", "b")) + " " + varargs.apply(4));
    }
}

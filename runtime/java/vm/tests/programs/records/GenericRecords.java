import java.util.function.Function;

public class GenericRecords {
    interface Named {
        String name();

        default String heading() {
            return name().toUpperCase();
        }
    }

    record Tagged<T>(String name, T value) implements Named {
        <R> Tagged<R> map(Function<T, R> function) {
            return new Tagged<>(name + "'", function.apply(value));
        }
    }

    public static void main(String[] args) {
        Tagged<String> text = new Tagged<>("input", "144");
        Tagged<Integer> number = text.map(Integer::parseInt);
        System.out.println(text + " " + number);
        System.out.println(number.map(Math::sqrt));
        System.out.println(number.heading() + " " + number.equals(new Tagged<>("input'", 144)));
    }
}

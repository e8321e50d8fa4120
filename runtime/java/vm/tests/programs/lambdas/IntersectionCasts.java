import java.io.Serializable;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

public class IntersectionCasts {
    interface Labelled {
        default String label() {
            return "labelled";
        }
    }

    static <T extends IntSupplier & Labelled> String describe(T value) {
        return value.label() + " " + value.getAsInt();
    }

    public static void main(String[] args) {
        int base = 20 + args.length;
        var marked = (IntSupplier & Labelled) () -> base + 1;
        System.out.println(describe(marked));
        Supplier<String> saved = (Supplier<String> & Serializable) () -> "base " + base;
        System.out.println(saved.get() + " " + (saved instanceof Serializable) + " " + (saved instanceof Labelled));
        Object both = (ToIntFunction<String> & Labelled & Serializable) text -> text.length();
        System.out.println(((Labelled) both).label() + " " + (both instanceof Serializable));
    }
}

public class BridgeMethods {
    abstract static class Converter<T, R> {
        abstract R convert(T value);

        Object name() {
            return "converter";
        }
    }

    static class Length extends Converter<String, Integer> {
        @Override
        Integer convert(String value) {
            return value.length();
        }

        @Override
        String name() {
            return "length " + super.name();
        }
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    public static void main(String[] args) {
        Converter<String, Integer> typed = new Length();
        System.out.println(typed.name() + " " + typed.convert("alpha"));
        Converter raw = typed;
        System.out.println(raw.convert("beta"));
        try {
            raw.convert(12);
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
    }
}

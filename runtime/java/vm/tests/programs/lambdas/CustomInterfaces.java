public class CustomInterfaces {
    interface Transformer<T> {
        T apply(T value);

        default Transformer<T> times(int count) {
            return value -> count == 0 ? value : times(count - 1).apply(apply(value));
        }
    }

    interface TextTransformer extends Transformer<String> {
        @Override
        String apply(String value);
    }

    interface Blend {
        double mix(byte a, long b, float c, double d, boolean negate);
    }

    public static void main(String[] args) {
        TextTransformer wrap = text -> "<" + text + ">";
        Transformer<String> general = wrap;
        System.out.println(wrap.apply("a") + " " + general.times(3).apply("b"));
        Transformer<Long> square = n -> n * n;
        System.out.println(square.times(4).apply(3L));
        Blend blend = (a, b, c, d, negate) -> (negate ? -1 : 1) * (a + b * c - d);
        System.out.println(blend.mix((byte) 2, 10, 0.5f, 0.25, true));
    }
}

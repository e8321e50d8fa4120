import java.util.function.Function;

public class BadNumbers {
    static void attempt(Function<String, Object> parser, String... inputs) {
        for (String input : inputs) {
            try {
                System.out.println(parser.apply(input));
            } catch (NumberFormatException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    public static void main(String[] args) {
        attempt(Integer::parseInt, "12", "", " 1", "1.5", "2147483648", "-", null);
        attempt(Long::parseLong, "2147483648", "12L");
        attempt(Double::parseDouble, "1e2", "", "1.2.3", "abc");
        attempt(Byte::parseByte, "127", "128");
        attempt(text -> Integer.parseInt(text, 2), "101", "102");
    }
}

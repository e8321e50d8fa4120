import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class UnicodeText {
    public static void main(String[] args) {
        String text = "caf\u00e9 \u03a9\u4e16 \ud83d\ude00";
        System.out.println(text.length() + " " + text.codePointCount(0, text.length()));
        text.codePoints().forEach(c -> System.out.printf("U+%04X %b%n", c, Character.isLetter(c)));
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        System.out.println(Arrays.toString(bytes));
        System.out.println(new String(bytes, StandardCharsets.UTF_8).equals(text));
        System.out.println("stra\u00dfe".toUpperCase() + " " + "a\0b".length());
        // Writing bytes keeps the output independent of the platform's default encoding.
        String reversed = new StringBuilder(text.toUpperCase()).reverse() + "\n";
        byte[] encoded = reversed.getBytes(StandardCharsets.UTF_8);
        System.out.write(encoded, 0, encoded.length);
        System.out.flush();
    }
}

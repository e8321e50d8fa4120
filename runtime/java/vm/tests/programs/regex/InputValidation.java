import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

public class InputValidation {
    static void check(String regex, String... inputs) {
        try {
            Pattern pattern = Pattern.compile(regex);
            for (String input : inputs) {
                System.out.println(input + " " + pattern.matcher(input).matches());
            }
        } catch (PatternSyntaxException e) {
            System.out.println(e.getDescription() + " at " + e.getIndex());
        }
    }

    public static void main(String[] args) {
        check("[+-]?\\d+(\\.\\d*)?", "-3.5", "4.", ".5");
        check("(?=.*\\d)(?=.*\\p{Upper}).{6,}", "Abcde1", "abcde1");
        check("(?i)yes|no", "YES", "nope");
        check("[a-z&&[^aeiou]]+", "rhythm", "rhyme");
        check("(open");
    }
}

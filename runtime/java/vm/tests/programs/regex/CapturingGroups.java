import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class CapturingGroups {
    public static void main(String[] args) {
        Pattern pattern = Pattern.compile("(?<code>[A-Z]{2,4})-(\\d+)(?:/([a-z]))?");
        Matcher matcher = pattern.matcher("Take CS-101/a, then MATH-20 and not x-9 or PHY-7/c.");
        while (matcher.find()) {
            System.out.println(matcher.group() + " at " + matcher.start() + ".." + matcher.end());
            System.out.println(matcher.group("code") + " " + matcher.group(2) + " " + matcher.group(3));
        }
        System.out.println(matcher.groupCount() + " " + matcher.reset("CS-1!").lookingAt() + " " + matcher.matches());
        try {
            matcher.group();
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}

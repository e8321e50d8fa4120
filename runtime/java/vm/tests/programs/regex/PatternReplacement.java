import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class PatternReplacement {
    public static void main(String[] args) {
        System.out.println("2021-03-09".replaceAll("(\\d+)-(\\d+)-(\\d+)", "$3/$2/$1"));
        System.out.println("it is is a a test".replaceAll("\\b(\\w+) \\1\\b", "$1"));
        System.out.println("<b>bold</b>".replaceFirst("<.+>", "#") + " " + "<b>bold</b>".replaceAll("<.+?>", "#"));
        Matcher numbers = Pattern.compile("\\d+").matcher("3 eggs, 250 g flour");
        StringBuilder doubled = new StringBuilder();
        while (numbers.find()) {
            numbers.appendReplacement(doubled, String.valueOf(Integer.parseInt(numbers.group()) * 2));
        }
        System.out.println(numbers.appendTail(doubled));
        System.out.println(numbers.replaceAll(match -> "*".repeat(match.group().length())));
    }
}

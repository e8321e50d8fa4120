import java.util.Arrays;
import java.util.regex.Pattern;

public class PatternSplitting {
    public static void main(String[] args) {
        System.out.println(Arrays.toString("parseHttpHeaderValue".split("(?<=[a-z])(?=[A-Z])")));
        System.out.println(Arrays.toString("a|b|c".split(Pattern.quote("|"))));
        Pattern separator = Pattern.compile("\\s*[,;]\\s*");
        System.out.println(separator.splitAsStream("1 , 2;3 ;4").mapToInt(Integer::parseInt).sum());
        String settings = """
                width=80
                # height=10
                DEPTH=3
                """;
        Pattern entry = Pattern.compile("^([a-z]+)=(\\d+)$", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
        entry.matcher(settings).results()
                .forEach(match -> System.out.println(match.group(1) + " is " + match.group(2)));
    }
}

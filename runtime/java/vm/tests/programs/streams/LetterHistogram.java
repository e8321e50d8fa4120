import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

public class LetterHistogram {
    public static void main(String[] args) {
        String text = "she sells sea shells";
        Map<Character, Long> counts = text.chars()
                .filter(Character::isLetter)
                .mapToObj(c -> (char) c)
                .collect(Collectors.groupingBy(c -> c, LinkedHashMap::new, Collectors.counting()));
        counts.entrySet().stream()
                .sorted(Map.Entry.<Character, Long>comparingByValue().reversed())
                .forEach(entry -> System.out.println(entry.getKey() + " " + "*".repeat(entry.getValue().intValue())));
        StringBuilder unique = text.chars().distinct().sorted()
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append);
        System.out.println("[" + unique + "]");
    }
}

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

public class CollectingToMaps {
    public static void main(String[] args) {
        List<String> words = List.of("ant", "bee", "bear", "crab", "ape", "cat");
        System.out.println(words.stream().collect(Collectors.toMap(Function.identity(), String::length)));
        Map<Character, String> initials = words.stream()
                .collect(Collectors.toMap(w -> w.charAt(0), w -> w, (a, b) -> a + "+" + b, TreeMap::new));
        System.out.println(initials);
        System.out.println(words.stream().collect(Collectors.mapping(String::length, Collectors.toSet())));
        double mean = words.stream().collect(Collectors.teeing(
                Collectors.summingInt(String::length), Collectors.counting(), (sum, n) -> (double) sum / n));
        System.out.println(mean);
        try {
            words.stream().collect(Collectors.toMap(String::length, w -> w));
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

public class StreamPipeline {
    public static void main(String[] args) {
        List<String> words = List.of("pear", "fig", "banana", "fig", "cherry", "plum", "lime");
        System.out.println(words.stream().distinct().filter(w -> w.length() > 3).map(String::toUpperCase).toList());
        System.out.println(words.stream().sorted().skip(1).limit(3).collect(Collectors.joining(", ", "<", ">")));
        System.out.println(words.stream().map(String::length).reduce(0, Integer::sum));
        System.out.println(words.stream().max(Comparator.comparingInt(String::length)));
        System.out.println(words.stream().anyMatch(w -> w.startsWith("c")));
        System.out.println(words.stream().noneMatch(String::isEmpty));
        System.out.println(Arrays.toString(words.stream().dropWhile(w -> w.length() < 5).toArray(String[]::new)));
    }
}

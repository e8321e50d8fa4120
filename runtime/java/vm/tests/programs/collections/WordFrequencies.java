import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class WordFrequencies {
    public static void main(String[] args) {
        String text = "the cat and the dog saw a bird and the bird flew over a tall green tree by the old mill";
        Map<String, Integer> counts = new HashMap<>();
        for (String word : text.split(" ")) {
            counts.put(word, counts.getOrDefault(word, 0) + 1);
        }
        System.out.println(counts);
        counts.values().removeIf(count -> count == 1);
        counts.computeIfPresent("a", (word, count) -> null);
        counts.compute("the", (word, count) -> count * 10);
        counts.putIfAbsent("end", 0);
        List<Map.Entry<String, Integer>> entries = new ArrayList<>(counts.entrySet());
        entries.sort(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()));
        entries.forEach(System.out::println);
    }
}

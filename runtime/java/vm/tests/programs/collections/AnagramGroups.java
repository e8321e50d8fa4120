import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public class AnagramGroups {
    public static void main(String[] args) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (String word : "listen stone silent notes apple enlist tones".split(" ")) {
            char[] letters = word.toCharArray();
            Arrays.sort(letters);
            groups.computeIfAbsent(String.valueOf(letters), key -> new ArrayList<>()).add(word);
        }
        for (var entry : groups.entrySet()) {
            System.out.println(entry.getKey() + " -> " + entry.getValue());
        }
    }
}

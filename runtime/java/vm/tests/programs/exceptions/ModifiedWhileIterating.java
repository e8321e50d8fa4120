import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class ModifiedWhileIterating {
    public static void main(String[] args) {
        for (int target = 1; target <= 4; target++) {
            List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3, 4));
            try {
                for (Integer number : numbers) {
                    if (number == target) {
                        numbers.remove(number);
                    }
                }
                System.out.println("unnoticed " + numbers);
            } catch (ConcurrentModificationException e) {
                System.out.println(e + " " + numbers);
            }
        }
        Map<String, Integer> counts = new HashMap<>();
        counts.put("alpha", 1);
        try {
            counts.forEach((key, value) -> counts.put("beta", value));
        } catch (ConcurrentModificationException e) {
            System.out.println(e.getMessage() + " " + counts.size());
        }
    }
}

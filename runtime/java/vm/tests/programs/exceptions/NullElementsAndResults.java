import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

public class NullElementsAndResults {
    static String find(int id, String[] names) {
        return names[id];
    }

    public static void main(String[] args) {
        String[] names = new String[2];
        int[][] rows = new int[8][];
        Map<String, Integer> marks = new HashMap<>();
        for (int step = 0; step < 7; step++) {
            try {
                switch (step) {
                    case 0 -> System.out.println(names[1].trim());
                    case 1 -> rows[step][0] = 1;
                    case 2 -> System.out.println(rows[step + 1].length);
                    case 3 -> System.out.println(find(0, names).isEmpty());
                    case 4 -> System.out.println(marks.get("alpha") * 2);
                    case 5 -> Objects.requireNonNull(names[0], "name is required");
                    default -> throw new NullPointerException();
                }
            } catch (NullPointerException e) {
                System.out.println(e);
            }
        }
    }
}

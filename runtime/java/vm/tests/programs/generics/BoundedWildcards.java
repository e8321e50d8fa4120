import java.util.ArrayList;
import java.util.List;

public class BoundedWildcards {
    static <T extends Comparable<? super T>> T largest(List<? extends T> items) {
        T best = items.get(0);
        for (T item : items) {
            best = item.compareTo(best) > 0 ? item : best;
        }
        return best;
    }

    static void truncate(List<? extends Number> source, List<? super Long> target) {
        for (Number number : source) {
            target.add(number.longValue());
        }
    }

    public static void main(String[] args) {
        System.out.println(largest(List.of(3, 9, 4)) + 1);
        System.out.println(largest(List.of("beta", "gamma", "alpha")).length());
        List<Object> target = new ArrayList<>(List.of("start"));
        truncate(List.of(1.9, -2.5f, (byte) 3), target);
        System.out.println(target);
    }
}

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

public class SetOperations {
    public static void main(String[] args) {
        List<Integer> values = List.of(100, 17, 33, -4, 17, 64, 1, 100);
        System.out.println(new HashSet<>(values));
        System.out.println(new LinkedHashSet<>(values));
        TreeSet<Integer> sorted = new TreeSet<>(values);
        System.out.println(sorted + " " + sorted.ceiling(18) + " " + sorted.lower(-4) + " " + sorted.descendingSet());
        Set<Integer> common = new LinkedHashSet<>(values);
        common.retainAll(Set.of(1, 2, 64));
        sorted.removeAll(common);
        System.out.println(common + " " + sorted + " " + sorted.headSet(33));
        System.out.println(common.equals(Set.of(1, 64)) + " " + common.hashCode());
    }
}

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class CollectionUtilities {
    public static void main(String[] args) {
        List<String> letters = new ArrayList<>(Collections.nCopies(2, "m"));
        Collections.addAll(letters, "z", "a", "q", "c");
        System.out.println(Collections.min(letters) + Collections.max(letters) + Collections.frequency(letters, "m"));
        Collections.rotate(letters, 2);
        Collections.swap(letters, 0, 5);
        System.out.println(letters);
        Collections.sort(letters);
        System.out.println(letters + " " + Collections.binarySearch(letters, "q"));
        Collections.reverse(letters);
        Collections.replaceAll(letters, "m", "n");
        System.out.println(letters + " " + Collections.disjoint(letters, Collections.singleton("m")));
    }
}

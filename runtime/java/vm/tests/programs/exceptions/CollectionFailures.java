import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EmptyStackException;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Scanner;
import java.util.Stack;

public class CollectionFailures {
    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (NoSuchElementException | EmptyStackException e) {
            System.out.println("empty: " + e);
        } catch (UnsupportedOperationException e) {
            System.out.println("read-only: " + e);
        } catch (RuntimeException e) {
            System.out.println("other: " + e);
        }
    }

    public static void main(String[] args) {
        List<Integer> none = new ArrayList<>();
        attempt(() -> none.iterator().next());
        attempt(() -> new ArrayDeque<>(none).pop());
        attempt(() -> new Stack<String>().peek());
        attempt(() -> new Scanner("").nextLine());
        attempt(() -> List.of(1).add(2));
        attempt(() -> Arrays.asList(1, 2).remove(0));
        attempt(() -> Collections.unmodifiableList(none).clear());
        attempt(() -> none.get(0));
        attempt(() -> none.add(2, 5));
        attempt(() -> none.iterator().remove());
    }
}

import java.util.ArrayDeque;
import java.util.Deque;

public class SlidingWindow {
    public static void main(String[] args) {
        int[] values = {4, 2, 12, 3, 8, 6, 1, 7, 9, 5};
        Deque<Integer> window = new ArrayDeque<>();
        for (int i = 0; i < values.length; i++) {
            while (!window.isEmpty() && values[window.peekLast()] <= values[i]) {
                window.pollLast();
            }
            window.offerLast(i);
            if (window.peekFirst() <= i - 3) {
                window.pollFirst();
            }
            System.out.println(window + " maximum " + values[window.getFirst()]);
        }
    }
}

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

public class CountingOut {
    public static void main(String[] args) {
        List<Integer> circle = new ArrayList<>();
        for (int seat = 1; seat <= 10; seat++) {
            circle.add(seat);
        }
        int count = 0;
        while (circle.size() > 1) {
            for (Iterator<Integer> seats = circle.iterator(); seats.hasNext();) {
                seats.next();
                if (++count % 3 == 0) {
                    seats.remove();
                }
            }
            System.out.println(circle);
        }
    }
}

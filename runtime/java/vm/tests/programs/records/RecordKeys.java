import java.util.HashMap;
import java.util.Map;

public class RecordKeys {
    public static void main(String[] args) {
        record Cell(int row, int column) {
        }
        Map<Cell, Integer> visits = new HashMap<>();
        int row = 0;
        int column = 0;
        for (char move : "RRDLULDDRU".toCharArray()) {
            row += move == 'D' ? 1 : move == 'U' ? -1 : 0;
            column += move == 'R' ? 1 : move == 'L' ? -1 : 0;
            visits.merge(new Cell(row, column), 1, Integer::sum);
        }
        visits.forEach((cell, count) -> System.out.println(cell + " " + count));
    }
}

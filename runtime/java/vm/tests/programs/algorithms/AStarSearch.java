import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

public class AStarSearch {
    static final String[] GRID = {"......", ".####.", "...#..", "##.#.#", "......"};

    record Step(int row, int column, String path) {
        int estimate() {
            return path.length() + Math.abs(4 - row) + Math.abs(5 - column);
        }

        boolean free() {
            return row >= 0 && row < 5 && column >= 0 && column < 6 && GRID[row].charAt(column) == '.';
        }
    }

    public static void main(String[] args) {
        Queue<Step> open = new PriorityQueue<>(Comparator.comparingInt(Step::estimate).thenComparing(Step::path));
        Set<Integer> closed = new HashSet<>();
        open.add(new Step(0, 0, ""));
        while (!open.isEmpty()) {
            Step step = open.poll();
            if (!step.free() || !closed.add(step.row() * 6 + step.column())) {
                continue;
            }
            System.out.println(step + " " + step.estimate());
            if (step.row() == 4 && step.column() == 5) {
                break;
            }
            open.add(new Step(step.row() + 1, step.column(), step.path() + "S"));
            open.add(new Step(step.row() - 1, step.column(), step.path() + "N"));
            open.add(new Step(step.row(), step.column() + 1, step.path() + "E"));
            open.add(new Step(step.row(), step.column() - 1, step.path() + "W"));
        }
        System.out.println("expanded " + closed.size());
    }
}

import java.util.*;
import tankharness.*;

/** Breadth-first search: the shortest paths from one cell to all the others. */
final class Steps {
    /** Longer than any path. Walls are this far away. */
    static final int UNREACHED = 80;

    private final Map<Cell, Integer> steps = new HashMap<>();

    Steps(Cell start, Walls walls) {
        steps.put(start, 0);
        Queue<Cell> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Cell cell = queue.remove();
            for (Cell neighbor : cell.neighbors()) {
                if (!walls.contains(neighbor) && !steps.containsKey(neighbor)) {
                    steps.put(neighbor, steps.get(cell) + 1);
                    queue.add(neighbor);
                }
            }
        }
    }

    int to(Cell cell) {
        return steps.getOrDefault(cell, UNREACHED);
    }

    /** The cell after the start on a shortest path to the goal, found by walking back from there. */
    Cell firstStepTo(Cell goal) {
        Cell cell = goal;
        while (to(cell) > 1) {
            cell = Collections.min(cell.neighbors(), Comparator.comparingInt(this::to));
        }
        return cell;
    }
}

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;

public class BreadthFirstMaze {
    public static void main(String[] args) {
        String[] maze = {"#########", "#...#...#", "#.#.#.#.#", "#.#...#.#", "#########"};
        int[][] steps = new int[maze.length][maze[0].length()];
        int[][] moves = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {1, 1});
        steps[1][1] = 1;
        while (!queue.isEmpty()) {
            int[] cell = queue.remove();
            for (int[] move : moves) {
                int row = cell[0] + move[0];
                int column = cell[1] + move[1];
                if (maze[row].charAt(column) == '.' && steps[row][column] == 0) {
                    steps[row][column] = steps[cell[0]][cell[1]] + 1;
                    queue.add(new int[] {row, column});
                }
            }
        }
        for (int[] row : steps) {
            System.out.println(Arrays.toString(row));
        }
    }
}

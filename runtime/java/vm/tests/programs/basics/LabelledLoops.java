public class LabelledLoops {
    public static void main(String[] args) {
        int[][] grid = {{4, 8, 15}, {16, -23, 42}, {7, 9, 11}};
        search:
        for (int row = 0; row < grid.length; row++) {
            for (int column = 0; column < grid[row].length; column++) {
                if (grid[row][column] < 0) {
                    System.out.println("negative at " + row + "," + column);
                    break search;
                }
            }
        }
        rows:
        for (int[] row : grid) {
            int sum = 0;
            for (int value : row) {
                if (value < 0) {
                    continue rows;
                }
                sum += value;
            }
            System.out.println("sum " + sum);
        }
    }
}

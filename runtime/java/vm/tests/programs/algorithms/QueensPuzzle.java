public class QueensPuzzle {
    static int place(int[] columns, int row) {
        if (row == columns.length) {
            return 1;
        }
        int solutions = 0;
        candidates:
        for (int column = 0; column < columns.length; column++) {
            for (int above = 0; above < row; above++) {
                if (columns[above] == column || Math.abs(columns[above] - column) == row - above) {
                    continue candidates;
                }
            }
            columns[row] = column;
            solutions += place(columns, row + 1);
        }
        return solutions;
    }

    public static void main(String[] args) {
        for (int size = 1; size <= 8; size++) {
            System.out.println(size + " queens: " + place(new int[size], 0));
        }
    }
}

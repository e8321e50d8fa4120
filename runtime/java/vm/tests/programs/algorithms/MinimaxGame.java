public class MinimaxGame {
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };
    static int positions;

    static int score(char[] board, char player) {
        positions++;
        for (int[] line : LINES) {
            char mark = board[line[0]];
            if (mark != '.' && mark == board[line[1]] && mark == board[line[2]]) {
                return mark == player ? 1 : -1;
            }
        }
        int best = Integer.MIN_VALUE;
        for (int i = 0; i < board.length; i++) {
            if (board[i] == '.') {
                board[i] = player;
                best = Math.max(best, -score(board, player == 'X' ? 'O' : 'X'));
                board[i] = '.';
            }
        }
        return best == Integer.MIN_VALUE ? 0 : best;
    }

    public static void main(String[] args) {
        for (String board : new String[] {"X...O....", "XO.X..O..", "OO.O.XX.X", "XO..X...O"}) {
            System.out.println(board + " " + score(board.toCharArray(), 'X') + " after " + positions);
        }
    }
}

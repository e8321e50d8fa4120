import java.util.Arrays;

public class PascalTriangle {
    public static void main(String[] args) {
        long[][] rows = new long[10][];
        for (int n = 0; n < rows.length; n++) {
            rows[n] = new long[n + 1];
            rows[n][0] = rows[n][n] = 1;
            for (int k = 1; k < n; k++) {
                rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
            }
            System.out.println(Arrays.toString(rows[n]));
        }
    }
}

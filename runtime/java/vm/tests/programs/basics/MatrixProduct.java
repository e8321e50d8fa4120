import java.util.Arrays;

public class MatrixProduct {
    static double[][] multiply(double[][] left, double[][] right) {
        double[][] result = new double[left.length][right[0].length];
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right[0].length; j++) {
                for (int k = 0; k < right.length; k++) {
                    result[i][j] += left[i][k] * right[k][j];
                }
            }
        }
        return result;
    }

    public static void main(String[] args) {
        double[][] weather = {{0.9, 0.1}, {0.5, 0.5}};
        for (int i = 0; i < 4; i++) {
            weather = multiply(weather, weather);
            System.out.println(Arrays.deepToString(weather));
        }
    }
}

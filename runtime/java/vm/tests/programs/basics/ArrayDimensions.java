import java.util.Arrays;

public class ArrayDimensions {
    public static void main(String[] args) {
        int[][][] cube = new int[2][3][4];
        for (int i = 0; i < 24; i++) {
            cube[i / 12][i / 4 % 3][i % 4] = i * i;
        }
        System.out.println(Arrays.deepToString(cube));
        double[][][] partial = new double[2][2][];
        partial[1][0] = new double[] {1.5, 2.5};
        System.out.println(Arrays.deepToString(partial));
        System.out.println(Arrays.deepToString(new String[2][0][5]));
        int[][] shallow = cube[0].clone();
        shallow[0][0] = -1;
        shallow[1] = null;
        System.out.println(cube[0][0][0] + " " + cube[0][1].length);
    }
}

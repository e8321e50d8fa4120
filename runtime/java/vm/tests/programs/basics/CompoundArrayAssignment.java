import java.util.Arrays;

public class CompoundArrayAssignment {
    public static void main(String[] args) {
        long[] counts = {1, 1L << 40, -7};
        double[] weights = {0.5, 1.5, 2.5};
        int i = 0;
        long old = counts[i++]++;
        long sum = counts[i++] += 5;
        long shifted = counts[i] <<= 33;
        System.out.println(old + " " + sum + " " + shifted + " " + Arrays.toString(counts));
        double product = weights[0] *= weights[1] -= 0.25;
        System.out.println(product + " " + weights[2]-- + " " + ++weights[2]);
        weights[1] = counts[0] = 9;
        counts[0] *= 1.5;
        System.out.println(Arrays.toString(weights) + " " + counts[0]);
        byte[] bytes = {120};
        System.out.println((bytes[0] += 10) + " " + bytes[0]-- + " " + (bytes[0] >>>= 1));
        String[] words = {"a", null};
        System.out.println((words[0] += 1L) + (words[1] += 'x'));
    }
}

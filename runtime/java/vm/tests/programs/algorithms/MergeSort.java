import java.util.Arrays;

public class MergeSort {
    static int[] sort(int[] values) {
        if (values.length < 2) {
            return values;
        }
        int[] left = sort(Arrays.copyOfRange(values, 0, values.length / 2));
        int[] right = sort(Arrays.copyOfRange(values, values.length / 2, values.length));
        int[] merged = new int[values.length];
        for (int i = 0, j = 0, k = 0; k < merged.length; k++) {
            boolean takeLeft = j == right.length || i < left.length && left[i] <= right[j];
            merged[k] = takeLeft ? left[i++] : right[j++];
        }
        System.out.println(Arrays.toString(merged));
        return merged;
    }

    public static void main(String[] args) {
        sort(new int[] {31, -4, 15, 9, 26, 5, 35, 8, 9, 0});
    }
}

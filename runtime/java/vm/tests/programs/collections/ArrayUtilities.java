import java.util.Arrays;

public class ArrayUtilities {
    public static void main(String[] args) {
        int[] values = new int[10];
        Arrays.setAll(values, i -> i * 37 % 23);
        int[] sorted = Arrays.copyOf(values, values.length);
        Arrays.sort(sorted);
        System.out.println(Arrays.toString(sorted) + " " + Arrays.hashCode(sorted));
        System.out.println(Arrays.binarySearch(sorted, 14) + " " + Arrays.binarySearch(sorted, 2));
        System.out.println(Arrays.equals(values, sorted) + " " + Arrays.mismatch(values, sorted));
        System.arraycopy(sorted, 0, sorted, 2, 6);
        Arrays.fill(sorted, 0, 2, -1);
        System.out.println(Arrays.toString(Arrays.copyOfRange(sorted, 1, 12)));
        int[][] left = {values};
        int[][] right = {values.clone()};
        System.out.println(Arrays.equals(left, right) + " " + Arrays.deepEquals(left, right));
    }
}

import java.util.Arrays;
import java.util.Random;

public class QuickSort {
    static int swaps;

    static void sort(int[] values, int low, int high) {
        if (low >= high) {
            return;
        }
        int pivot = values[high];
        int boundary = low;
        for (int i = low; i <= high; i++) {
            if (values[i] < pivot || i == high) {
                int saved = values[i];
                values[i] = values[boundary];
                values[boundary++] = saved;
                swaps++;
            }
        }
        sort(values, low, boundary - 2);
        sort(values, boundary, high);
    }

    public static void main(String[] args) {
        Random random = new Random(3);
        for (int size : new int[] {8, 100, 2000}) {
            int[] values = random.ints(size, -5000, 5000).toArray();
            sort(values, 0, size - 1);
            System.out.println(Arrays.toString(Arrays.copyOf(values, 8)) + " " + swaps);
        }
    }
}

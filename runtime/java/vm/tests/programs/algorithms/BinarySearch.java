import java.util.stream.IntStream;

public class BinarySearch {
    static int search(int[] values, int target) {
        int low = 0;
        int high = values.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (values[middle] == target) {
                return middle;
            } else if (values[middle] < target) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    public static void main(String[] args) {
        int[] squares = IntStream.range(0, 100).map(n -> n * n).toArray();
        for (int target : new int[] {0, 49, 50, 9801, 10000}) {
            System.out.println(target + " " + search(squares, target));
        }
    }
}

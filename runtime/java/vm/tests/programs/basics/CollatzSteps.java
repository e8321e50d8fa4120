public class CollatzSteps {
    public static void main(String[] args) {
        for (long start : new long[] {6, 27, 97, 871, 670_617_279}) {
            long value = start;
            long peak = start;
            int steps = 0;
            do {
                value = value % 2 == 0 ? value / 2 : 3 * value + 1;
                peak = Math.max(peak, value);
                steps++;
            } while (value != 1);
            System.out.println(start + ": " + steps + " steps, peak " + peak);
        }
    }
}

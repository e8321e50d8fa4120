public class EndlessRecursion {
    static long sumTo(long n) {
        return n == 0 ? 0 : n + sumTo(n - 1);
    }

    public static void main(String[] args) {
        for (long n : new long[] {100, -1, 1000, -5, 10}) {
            try {
                System.out.println(n + ": " + sumTo(n));
            } catch (StackOverflowError e) {
                System.out.println(n + ": " + e + " " + e.getMessage());
            }
        }
    }
}

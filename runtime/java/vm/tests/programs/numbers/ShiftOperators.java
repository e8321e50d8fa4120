public class ShiftOperators {
    public static void main(String[] args) {
        int narrow = -100;
        long wide = -100;
        for (int distance : new int[] {0, 1, 31, 32, 33, 64, -1}) {
            System.out.println("by " + distance);
            System.out.println((narrow << distance) + " " + (narrow >> distance) + " " + (narrow >>> distance));
            System.out.println((wide << distance) + " " + (wide >> distance) + " " + (wide >>> distance));
        }
        short half = -1;
        half >>>= 10;
        System.out.println(half + " " + (1 << wide));
        System.out.println((~narrow & 0xF0 | 5 ^ 3) + " " + (~wide & 0xFFL | 1L << 40));
    }
}

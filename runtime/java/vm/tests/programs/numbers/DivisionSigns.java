public class DivisionSigns {
    public static void main(String[] args) {
        for (int a : new int[] {7, -7}) {
            for (int b : new int[] {2, -2}) {
                System.out.println(a / b + " " + a % b + " " + Math.floorDiv(a, b) + " " + Math.floorMod(a, b));
                long wide = a * 1_000_000_001L;
                System.out.println(wide / b + " " + wide % b + " " + (a + 0.5) % b);
            }
        }
        double zero = 0;
        System.out.println(5 % zero + " " + -5 / zero + " " + 5 % (1 / zero));
        System.out.println(Integer.divideUnsigned(-1, 3) + " " + Long.remainderUnsigned(-1, 10));
        System.out.println(Math.IEEEremainder(11, 4));
    }
}

public class IntegerOverflow {
    public static void main(String[] args) {
        int max = Integer.MAX_VALUE;
        int min = Integer.MIN_VALUE;
        long big = Long.MIN_VALUE;
        System.out.println((max + 1) + " " + (min - 1) + " " + max * max);
        System.out.println(-min + " " + Math.abs(min) + " " + min / -1 + " " + min % -1);
        System.out.println((big - 1) + " " + big / -1 + " " + big % -1 + " " + -big);
        byte small = 127;
        short medium = -32768;
        char letter = 0;
        System.out.println(++small + " " + --medium + " " + (int) --letter);
        long factorial = 1;
        for (int n = 1; n <= 25; n++) {
            factorial *= n;
        }
        System.out.println(factorial + " " + (int) factorial);
    }
}

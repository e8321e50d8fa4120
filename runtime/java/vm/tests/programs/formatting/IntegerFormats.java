import java.math.BigInteger;

public class IntegerFormats {
    public static void main(String[] args) {
        for (int value : new int[] {0, 42, -1234567}) {
            System.out.printf("[%d] [%9d] [%-9d] [%09d]%n", value, value, value, value);
            System.out.printf("[%,d] [%<+d] [%<(d] [%< d]%n", value);
            System.out.printf("[%x] [%<X] [%<#x] [%<o] [%<08x]%n", value);
        }
        byte small = -1;
        short medium = -2;
        System.out.printf("%x %x %x%n", small, medium, -3L);
        System.out.printf("%,d%n", Long.MIN_VALUE);
        System.out.printf("%,30d%n", BigInteger.TWO.pow(70));
    }
}

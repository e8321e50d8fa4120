import java.math.BigInteger;
import java.util.Arrays;

public class BigFactorials {
    public static void main(String[] args) {
        BigInteger factorial = BigInteger.ONE;
        for (int n = 1; n <= 60; n++) {
            factorial = factorial.multiply(BigInteger.valueOf(n));
            if (n % 20 == 0) {
                System.out.println(n + "! = " + factorial + " (" + factorial.bitLength() + " bits)");
            }
        }
        BigInteger power = BigInteger.TWO.pow(100);
        System.out.println(factorial.gcd(power) + " " + factorial.sqrt());
        System.out.println(Arrays.toString(factorial.divideAndRemainder(power.negate())));
        BigInteger prime = new BigInteger("170141183460469231731687303715884105727");
        System.out.println(BigInteger.TEN.modPow(power, prime).toString(16));
        System.out.println(BigInteger.TEN.modInverse(prime) + " " + prime.longValue());
    }
}

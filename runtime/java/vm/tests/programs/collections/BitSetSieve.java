import java.util.BitSet;

public class BitSetSieve {
    public static void main(String[] args) {
        int limit = 5000;
        BitSet primes = new BitSet();
        primes.set(2, limit);
        for (int p = 2; p * p < limit; p = primes.nextSetBit(p + 1)) {
            for (int multiple = p * p; multiple < limit; multiple += p) {
                primes.clear(multiple);
            }
        }
        System.out.println(primes.cardinality() + " primes, largest " + (primes.length() - 1));
        BitSet small = primes.get(0, 30);
        System.out.println(small);
        small.flip(0, 12);
        small.xor(BitSet.valueOf(new long[] {0b1111}));
        System.out.println(small + " " + small.nextClearBit(8) + " " + small.intersects(primes));
    }
}

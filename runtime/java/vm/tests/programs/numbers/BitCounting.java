public class BitCounting {
    public static void main(String[] args) {
        for (int value : new int[] {0, 1, 40, -1, 0x12345678}) {
            System.out.println(Integer.toBinaryString(value) + " " + Integer.toOctalString(value));
            System.out.print(Integer.bitCount(value) + " " + Integer.highestOneBit(value) + " ");
            System.out.print(Integer.numberOfLeadingZeros(value) + " " + Long.numberOfTrailingZeros(value) + " ");
            System.out.println(Integer.reverse(value) + " " + Integer.rotateLeft(value, 12));
        }
        long hash = 0xcbf29ce484222325L;
        for (char letter : "alpha".toCharArray()) {
            hash = (hash ^ letter) * 0x100000001b3L;
        }
        System.out.println(Long.toUnsignedString(hash) + " " + Long.toString(hash, 36));
    }
}

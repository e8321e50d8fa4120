public class ShortLivedArrays {
    public static void main(String[] args) {
        long[][] recent = new long[16][];
        long checksum = 0;
        for (int i = 0; i < 10_000; i++) {
            long[] block = new long[1000];
            checksum += block[i % block.length];
            block[i % block.length] = i;
            int slot = i % recent.length;
            if (recent[slot] != null) {
                checksum += recent[slot][(i - recent.length) % block.length];
            }
            recent[slot] = block;
            if (i % 2500 == 2499) {
                System.out.println(i + " " + checksum);
            }
        }
    }
}

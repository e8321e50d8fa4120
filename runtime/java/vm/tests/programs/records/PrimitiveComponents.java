public class PrimitiveComponents {
    record Packet(boolean urgent, byte kind, short port, char flag, int size, long stamp) {
    }

    record Samples(int[] values) {
    }

    public static void main(String[] args) {
        for (int i = 1; i <= 3; i++) {
            Packet packet = new Packet(i == 2, (byte) (i * 90), (short) (i * 20000), (char) ('p' + i), -i, -7L << 40);
            System.out.println(packet + " " + packet.hashCode());
        }
        int[] values = {1, 2};
        System.out.println(new Samples(values).equals(new Samples(values)));
        System.out.println(new Samples(values).equals(new Samples(values.clone())));
    }
}

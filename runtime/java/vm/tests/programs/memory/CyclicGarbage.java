public class CyclicGarbage {
    static class Link {
        final byte[] payload = new byte[1024];
        Link next = this;
    }

    static Link ring(int size, int seed) {
        Link first = new Link();
        for (int i = 1; i < size; i++) {
            Link link = new Link();
            link.payload[1023] = (byte) (seed + i);
            link.next = first.next;
            first.next = link;
        }
        return first;
    }

    static int sum(Link first) {
        int total = 0;
        for (Link link = first.next; link != first; link = link.next) {
            total += link.payload[1023];
        }
        return total;
    }

    public static void main(String[] args) {
        Link kept = ring(500, 1);
        long total = 0;
        for (int round = 1; round <= 600; round++) {
            total += sum(ring(100, round));
            if (round % 150 == 0) {
                System.out.println(round + " " + total + " " + sum(kept));
            }
        }
    }
}

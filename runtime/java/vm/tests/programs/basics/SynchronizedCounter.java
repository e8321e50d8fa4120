public class SynchronizedCounter {
    private static int created;
    private final Object lock = new Object();
    private volatile long count;

    static synchronized int nextId() {
        return ++created;
    }

    synchronized long add(int amount) {
        synchronized (lock) {
            if (amount < 0) {
                throw new IllegalArgumentException("negative " + amount);
            }
            count++;
            return amount == 0 ? count : add(amount - 1);
        }
    }

    public static void main(String[] args) {
        SynchronizedCounter counter = new SynchronizedCounter();
        for (int amount : new int[] {3, -1, 2}) {
            try {
                System.out.println(nextId() + ": " + counter.add(amount));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}

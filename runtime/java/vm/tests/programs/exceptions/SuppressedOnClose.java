import java.util.Arrays;

public class SuppressedOnClose {
    record Resource(String name, boolean faulty) implements AutoCloseable {
        @Override
        public void close() {
            System.out.println("closing " + name);
            if (faulty) {
                throw new IllegalStateException(name + " stuck");
            }
        }
    }

    public static void main(String[] args) {
        for (int divisor = 0; divisor < 2; divisor++) {
            try (Resource first = new Resource("alpha", true);
                    Resource missing = null;
                    Resource second = new Resource("beta", false);
                    Resource third = new Resource("gamma", true)) {
                System.out.println(first.name() + missing + second.name() + third.name() + 1 / divisor);
            } catch (RuntimeException e) {
                System.out.println(e + " suppressed " + Arrays.toString(e.getSuppressed()));
            }
        }
    }
}

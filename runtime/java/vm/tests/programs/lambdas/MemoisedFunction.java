import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

public class MemoisedFunction {
    static final Map<Integer, Long> CACHE = new HashMap<>();
    static final AtomicInteger CALLS = new AtomicInteger();
    static final Function<Integer, Long> FIBONACCI = n -> {
        CALLS.incrementAndGet();
        if (!CACHE.containsKey(n)) {
            Function<Integer, Long> self = MemoisedFunction.FIBONACCI;
            CACHE.put(n, n < 2 ? n : self.apply(n - 1) + self.apply(n - 2));
        }
        return CACHE.get(n);
    };

    public static void main(String[] args) {
        for (int n : new int[] {10, 50, 90, 50}) {
            System.out.println(FIBONACCI.apply(n) + " after " + CALLS.getAndSet(0) + " calls");
        }
        System.out.println(CALLS.compareAndSet(0, 5) + " " + CALLS.compareAndSet(0, 6));
        System.out.println(CALLS.updateAndGet(n -> n * 3) + " " + CALLS.accumulateAndGet(40, Math::max));
    }
}

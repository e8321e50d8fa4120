import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public class PartitionedPrimes {
    static boolean isPrime(int n) {
        return n > 1 && IntStream.rangeClosed(2, (int) Math.sqrt(n)).allMatch(d -> n % d != 0);
    }

    public static void main(String[] args) {
        Map<Boolean, List<Integer>> parts = IntStream.rangeClosed(1, 25).boxed()
                .collect(Collectors.partitioningBy(PartitionedPrimes::isPrime));
        System.out.println(parts.get(true));
        System.out.println(parts.get(false));
        System.out.println(IntStream.range(0, 500).boxed()
                .collect(Collectors.partitioningBy(PartitionedPrimes::isPrime, Collectors.counting())));
    }
}

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public class InfiniteStreams {
    public static void main(String[] args) {
        System.out.println(Stream.iterate(new long[] {0, 1}, pair -> new long[] {pair[1], pair[0] + pair[1]})
                .map(pair -> pair[0])
                .takeWhile(n -> n < 200)
                .toList());
        AtomicInteger ids = new AtomicInteger(10);
        System.out.println(Stream.generate(ids::getAndIncrement).limit(4).toList() + " " + ids.get());
        System.out.println(IntStream.iterate(1, n -> n < 1000, n -> n * 3).sum());
        System.out.println(Stream.concat(Stream.of("start"), Stream.iterate("a", s -> s + "b")).limit(4).toList());
    }
}

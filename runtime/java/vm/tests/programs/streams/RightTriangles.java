import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public class RightTriangles {
    record Triple(int a, int b, int c) {
    }

    static Stream<Triple> startingAt(int a) {
        return IntStream.rangeClosed(a, 30)
                .mapToObj(b -> new Triple(a, b, (int) Math.sqrt(a * a + b * b)))
                .filter(t -> t.a() * t.a() + t.b() * t.b() == t.c() * t.c());
    }

    public static void main(String[] args) {
        List<Triple> triples = IntStream.rangeClosed(1, 30).boxed().flatMap(RightTriangles::startingAt).toList();
        triples.forEach(System.out::println);
        System.out.println(triples.stream().flatMapToInt(t -> IntStream.of(t.a(), t.b(), t.c())).distinct().count());
    }
}

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

public class ComparatorChains {
    record Result(String name, int year, double mark) {
    }

    static void show(List<Result> results, Comparator<Result> order) {
        System.out.println(results.stream().sorted(order).map(Result::name).toList());
    }

    public static void main(String[] args) {
        List<Result> results = List.of(
                new Result("delta", 2, 71.5), new Result("alpha", 1, 88),
                new Result("Gamma", 2, 88), new Result("beta", 1, 64));
        show(results, Comparator.comparing(Result::name));
        show(results, Comparator.comparing(Result::name, String.CASE_INSENSITIVE_ORDER));
        show(results, Comparator.comparingInt(Result::year).thenComparingDouble(Result::mark));
        show(results, Comparator.comparingDouble(Result::mark).reversed().thenComparing(Result::name));
        List<String> names = Arrays.asList("beta", null, "gamma", "alpha");
        names.sort(Comparator.nullsLast(Comparator.reverseOrder()));
        System.out.println(names);
    }
}

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public class MarkStatistics {
    public static void main(String[] args) {
        int[] marks = {72, 45, 91, 66, 58, 83, 77};
        IntSummaryStatistics summary = Arrays.stream(marks).summaryStatistics();
        System.out.println(summary);
        double mean = summary.getAverage();
        double variance = Arrays.stream(marks).mapToDouble(m -> (m - mean) * (m - mean)).average().orElse(0);
        System.out.printf("%.9f%n", Math.sqrt(variance));
        DoubleSummaryStatistics tenths = DoubleStream.of(0.1, 0.2, 0.3).summaryStatistics();
        System.out.println(tenths.getSum() + " " + tenths);
        System.out.println(IntStream.empty().average() + " " + IntStream.of(marks).min());
        System.out.println(LongStream.rangeClosed(1, 20).reduce(1, (a, b) -> a * b));
    }
}

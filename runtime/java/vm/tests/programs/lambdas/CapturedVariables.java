import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;

public class CapturedVariables {
    private int calls;

    DoubleSupplier scaled(long base, double factor, char unit) {
        return () -> base * factor + unit + calls++;
    }

    static IntSupplier counter(int start) {
        int[] state = {start};
        return () -> state[0]++;
    }

    public static void main(String[] args) {
        DoubleSupplier supplier = new CapturedVariables().scaled(1L << 20, 0.5, 'A');
        IntSupplier first = counter(0);
        IntSupplier second = counter(100);
        List<Runnable> tasks = new ArrayList<>();
        for (String name : List.of("alpha", "beta", "gamma")) {
            int id = first.getAsInt();
            tasks.add(() -> System.out.println(name + id + " " + second.getAsInt() + " " + supplier.getAsDouble()));
        }
        tasks.forEach(Runnable::run);
    }
}

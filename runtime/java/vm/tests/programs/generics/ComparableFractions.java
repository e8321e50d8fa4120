import java.util.Arrays;
import java.util.Collections;
import java.util.TreeSet;

public class ComparableFractions {
    static class Fraction implements Comparable<Fraction> {
        final long top;
        final long bottom;

        Fraction(long top, long bottom) {
            this.top = top;
            this.bottom = bottom;
        }

        @Override
        public int compareTo(Fraction other) {
            return Long.compare(top * other.bottom, other.top * bottom);
        }

        @Override
        public String toString() {
            return top + "/" + bottom;
        }
    }

    public static void main(String[] args) {
        Fraction[] values = {new Fraction(3, 4), new Fraction(2, 4), new Fraction(-1, 3), new Fraction(1, 2)};
        Arrays.sort(values);
        System.out.println(Arrays.toString(values));
        System.out.println(new TreeSet<>(Arrays.asList(values)));
        System.out.println(Collections.max(Arrays.asList(values)));
    }
}

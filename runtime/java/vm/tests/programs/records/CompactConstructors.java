public class CompactConstructors {
    record Range(String name, int low, int high) {
        Range {
            if (low > high) {
                throw new IllegalArgumentException(low + " > " + high);
            }
            name = name.strip().toLowerCase();
        }

        Range(int high) {
            this("Default", 0, high);
        }
    }

    public static void main(String[] args) {
        System.out.println(new Range("  MARKS ", 40, 100));
        System.out.println(new Range(9));
        try {
            System.out.println(new Range(-1));
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}

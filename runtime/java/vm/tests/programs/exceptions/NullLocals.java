import java.util.List;

public class NullLocals {
    public static void main(String[] args) {
        String text = null;
        long[] numbers = null;
        Integer boxed = null;
        RuntimeException failure = null;
        List<String> names = null;
        for (int step = 0; step < 8; step++) {
            try {
                switch (step) {
                    case 0 -> System.out.println(text.indexOf("a", 2));
                    case 1 -> System.out.println(numbers.length);
                    case 2 -> System.out.println(numbers[0]);
                    case 3 -> numbers[1] = 5;
                    case 4 -> System.out.println(boxed + 1);
                    case 5 -> throw failure;
                    case 6 -> names.add("alpha");
                    default -> {
                        synchronized (names) {
                            System.out.println("locked");
                        }
                    }
                }
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}

public class FinallyOrder {
    static int keepsValue() {
        int value = 1;
        try {
            return value;
        } finally {
            value = 2;
            System.out.println("finally sees " + value);
        }
    }

    @SuppressWarnings("finally")
    static long replacesException() {
        try {
            throw new IllegalStateException("lost");
        } finally {
            return 3;
        }
    }

    public static void main(String[] args) {
        System.out.println(keepsValue() + " " + replacesException());
        for (int i = 0; i < 5; i++) {
            try {
                if (i == 1) {
                    continue;
                } else if (i == 3) {
                    break;
                }
                System.out.println("body " + 10 / i);
            } catch (ArithmeticException e) {
                System.out.println("catch " + i);
            } finally {
                System.out.println("finally " + i);
            }
        }
    }
}

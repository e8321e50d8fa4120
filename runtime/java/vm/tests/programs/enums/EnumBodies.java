public class EnumBodies {
    enum Operation {
        ADD('+') {
            @Override
            int apply(int a, int b) {
                return a + b;
            }
        },
        MULTIPLY('*') {
            @Override
            int apply(int a, int b) {
                return a * b;
            }
        };

        final char symbol;

        Operation(char symbol) {
            this.symbol = symbol;
        }

        abstract int apply(int a, int b);
    }

    public static void main(String[] args) {
        for (Operation operation : Operation.values()) {
            System.out.println("6 " + operation.symbol + " 7 = " + operation.apply(6, 7));
            System.out.println(operation.getClass().getName() + " " + Operation.valueOf(operation.name()));
        }
    }
}

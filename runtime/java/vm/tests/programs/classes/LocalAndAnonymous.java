public class LocalAndAnonymous {
    public static void main(String[] args) {
        long step = 3_000_000_000L + args.length;
        String unit = "units".substring(0, 4);
        class Counter {
            long value;

            Counter(long start) {
                value = start;
            }

            String next() {
                value += step;
                return value + " " + unit;
            }
        }
        Counter plain = new Counter(1);
        Counter doubling = new Counter(2) {
            {
                value *= 10;
            }

            @Override
            String next() {
                value *= 2;
                return super.next() + "!";
            }
        };
        for (int i = 0; i < 3; i++) {
            System.out.println(plain.next() + " | " + doubling.next());
        }
    }
}

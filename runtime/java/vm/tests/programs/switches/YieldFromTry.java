public class YieldFromTry {
    public static void main(String[] args) {
        long total = 0;
        for (String text : new String[] {"", "7", "x", "12", "1234"}) {
            Integer length = text.length();
            int value = switch (length) {
                case 0:
                    yield 0;
                case 1:
                case 2:
                    try {
                        yield Integer.parseInt(text);
                    } catch (NumberFormatException e) {
                        yield -1;
                    }
                default:
                    yield length;
            };
            total += 100L * value;
            System.out.println("[" + text + "] " + total);
        }
    }
}

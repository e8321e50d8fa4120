import java.util.IllegalFormatException;

public class ReceiptTable {
    public static void main(String[] args) {
        String[] items = {"tea", "wholemeal bread", null};
        double total = 0;
        for (int i = 0; i < items.length; i++) {
            double price = 1.25 * (i + 2);
            total += price;
            System.out.printf("%c) %-10.10s|%8.2f|%6b|%S%n", 'a' + i, items[i], price, i > 0, items[i]);
        }
        System.out.printf("%2$13s|%1$8.2f|%3$h%n", total, "total", "alpha");
        for (String format : new String[] {"%d", "%s %s", "%q"}) {
            try {
                System.out.println(String.format(format, total));
            } catch (IllegalFormatException e) {
                System.out.println(e);
            }
        }
    }
}

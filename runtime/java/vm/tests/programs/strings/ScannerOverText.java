import java.util.InputMismatchException;
import java.util.Scanner;

public class ScannerOverText {
    public static void main(String[] args) {
        try (Scanner scanner = new Scanner("3 10 20 -5\nsecond line\n2.5 true word")) {
            int sum = 0;
            for (int count = scanner.nextInt(); count > 0; count--) {
                sum += scanner.nextInt();
            }
            System.out.println(sum + " [" + scanner.nextLine() + "] [" + scanner.nextLine() + "]");
            System.out.println(scanner.nextDouble() * 2 + " " + scanner.nextBoolean() + " " + scanner.hasNextInt());
            try {
                scanner.nextInt();
            } catch (InputMismatchException e) {
                System.out.println(e + " at " + scanner.next());
            }
        }
        try (Scanner fields = new Scanner("7 ; 8;9").useDelimiter("\\s*;\\s*")) {
            while (fields.hasNextLong()) {
                System.out.println(fields.nextLong() * 11);
            }
        }
    }
}

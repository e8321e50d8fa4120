import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

public class SeededRandom {
    public static void main(String[] args) {
        Random random = new Random(42);
        for (int bound : new int[] {6, 16, 1000, 1_500_000_000}) {
            System.out.println(random.nextInt(bound) + " " + random.nextInt(bound));
        }
        System.out.println(random.nextInt() + " " + random.nextLong() + " " + random.nextInt(-5, 5));
        System.out.println(random.nextDouble() + " " + random.nextFloat() + " " + random.nextBoolean());
        for (int i = 0; i < 3; i++) {
            System.out.printf("%.9f%n", random.nextGaussian());
        }
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
        Collections.shuffle(cards, random);
        System.out.println(cards);
        System.out.println(random.ints(5, 1, 7).boxed().toList());
    }
}

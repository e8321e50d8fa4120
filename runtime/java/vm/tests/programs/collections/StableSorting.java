import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class StableSorting {
    record Ticket(int number, int desk) {
    }

    public static void main(String[] args) {
        Random random = new Random(7);
        List<Ticket> tickets = new ArrayList<>();
        for (int number = 0; number < 500; number++) {
            tickets.add(new Ticket(number, random.nextInt(20)));
        }
        tickets.sort((a, b) -> a.desk() - b.desk());
        tickets.subList(0, 4).forEach(System.out::println);
        long checksum = 0;
        for (Ticket ticket : tickets) {
            checksum = checksum * 31 + ticket.number();
        }
        System.out.println(checksum);
    }
}

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

public class EqualsAndHashCode {
    static final class Seat {
        final char row;
        final int number;

        Seat(char row, int number) {
            this.row = row;
            this.number = number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Seat seat && row == seat.row && number == seat.number;
        }

        @Override
        public int hashCode() {
            return Objects.hash(row, number);
        }
    }

    public static void main(String[] args) {
        Set<Seat> booked = new HashSet<>();
        for (int i = 0; i < 8; i++) {
            Seat seat = new Seat((char) ('A' + i % 2), i % 3);
            System.out.println(seat.hashCode() + " " + booked.add(seat));
        }
        System.out.println(booked.size() + " " + booked.contains(new Seat('B', 2)));
    }
}

import java.util.HashMap;
import java.util.Map;

public class CollidingKeys {
    record Key(int id) implements Comparable<Key> {
        @Override
        public int hashCode() {
            return id % 2;
        }

        @Override
        public int compareTo(Key other) {
            return Integer.compare(id, other.id);
        }
    }

    public static void main(String[] args) {
        Map<Key, Integer> squares = new HashMap<>();
        for (int i = 0; i < 60; i++) {
            squares.put(new Key(i), i * i);
        }
        System.out.println(squares.size() + " " + squares.get(new Key(37)) + " " + squares.get(new Key(60)));
        for (int i = 0; i < 60; i += 3) {
            squares.remove(new Key(i));
        }
        System.out.println(squares.size() + " " + squares.containsKey(new Key(9)));
        squares.put(null, -1);
        System.out.println(squares.get(null) + " " + squares.values().stream().mapToInt(Integer::intValue).sum());
    }
}

import java.util.ArrayList;
import java.util.List;

public class ArrayListEditing {
    public static void main(String[] args) {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            numbers.add(i * 7 % 10);
        }
        numbers.remove(1);
        numbers.remove(Integer.valueOf(1));
        numbers.add(2, numbers.set(0, 50));
        System.out.println(numbers + " " + numbers.indexOf(0) + " " + numbers.lastIndexOf(0));
        numbers.subList(3, 6).clear();
        numbers.replaceAll(n -> n + 1);
        System.out.println(numbers);
        numbers.removeIf(n -> n % 2 == 0);
        numbers.addAll(1, List.of(-1, -2));
        System.out.println(numbers + " " + numbers.hashCode() + " " + numbers.equals(List.copyOf(numbers)));
    }
}

import java.util.TreeMap;

public class GradeBoundaries {
    public static void main(String[] args) {
        TreeMap<Integer, String> grades = new TreeMap<>();
        for (int i = 0; i < 5; i++) {
            grades.put(80 - i * 15, String.valueOf((char) ('A' + i)));
        }
        for (int mark : new int[] {10, 50, 64, 99}) {
            System.out.println(mark + " " + grades.floorEntry(mark) + " " + grades.higherKey(mark));
        }
        System.out.println(grades.headMap(50) + " " + grades.tailMap(50, false) + " " + grades.subMap(30, 70));
        System.out.println(grades.descendingMap());
        System.out.println(grades.pollFirstEntry() + " " + grades.firstKey() + " " + grades.lastEntry());
    }
}

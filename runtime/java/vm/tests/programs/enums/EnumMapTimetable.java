import java.util.EnumMap;
import java.util.Map;

public class EnumMapTimetable {
    enum Day { MON, TUE, WED, THU, FRI }

    public static void main(String[] args) {
        Map<Day, Integer> hours = new EnumMap<>(Day.class);
        for (String entry : "FRI:2 MON:3 WED:1 MON:2 FRI:4".split(" ")) {
            String[] parts = entry.split(":");
            hours.merge(Day.valueOf(parts[0]), Integer.valueOf(parts[1]), Integer::sum);
        }
        System.out.println(hours);
        System.out.println(hours.get(Day.TUE) + " " + hours.remove(Day.WED));
        for (Map.Entry<Day, Integer> entry : hours.entrySet()) {
            System.out.println(entry.getKey() + " " + "#".repeat(entry.getValue()));
        }
    }
}

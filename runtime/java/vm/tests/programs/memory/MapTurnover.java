import java.util.HashMap;
import java.util.Map;

public class MapTurnover {
    public static void main(String[] args) {
        Map<Integer, double[]> live = new HashMap<>();
        double evicted = 0;
        for (int key = 0; key < 16_000; key++) {
            double[] readings = new double[500];
            readings[499] = key * 0.5;
            live.put(key, readings);
            double[] old = live.remove(key - 800);
            if (old != null) {
                evicted += old[499];
            }
            if (key % 4000 == 3999) {
                System.out.println(live.size() + " " + evicted + " " + live.get(key - 799)[499]);
            }
        }
    }
}

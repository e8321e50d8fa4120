import java.util.LinkedHashMap;
import java.util.Map;

public class RecentlyUsedCache {
    static class Cache<K, V> extends LinkedHashMap<K, V> {
        Cache() {
            super(16, 0.75f, true);
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
            return size() > 3;
        }
    }

    public static void main(String[] args) {
        Map<Character, Integer> cache = new Cache<>();
        int time = 0;
        for (char page : "abcadbea".toCharArray()) {
            boolean hit = cache.get(page) != null;
            cache.putIfAbsent(page, time++);
            System.out.println(page + (hit ? " hit " : " miss ") + cache);
        }
    }
}

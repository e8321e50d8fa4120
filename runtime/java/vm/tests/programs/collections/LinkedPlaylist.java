import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;

public class LinkedPlaylist {
    public static void main(String[] args) {
        LinkedList<String> tracks = new LinkedList<>(List.of("beta", "gamma"));
        tracks.addFirst("alpha");
        tracks.addLast("delta");
        ListIterator<String> cursor = tracks.listIterator();
        while (cursor.hasNext()) {
            String track = cursor.next();
            if (track.length() == 4) {
                cursor.add("pause");
            } else {
                cursor.set(track.toUpperCase());
            }
        }
        System.out.println(tracks);
        while (cursor.hasPrevious()) {
            System.out.println(cursor.previousIndex() + " " + cursor.previous());
        }
        System.out.println(tracks.removeFirst() + " " + tracks.pollLast() + " " + tracks.get(1));
    }
}

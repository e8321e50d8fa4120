import java.util.ArrayList;
import java.util.List;
import tankharness.*;

/**
 * A player that remembers the sequence and adds the first place that fits.
 * It pays no attention to points. Make it better!
 */
public class Bot extends AtlasPlayer {
    // Fields last for the whole match.
    List<String> sequence = new ArrayList<>();

    /** Runs in each of your turns: recite and add a place, or declare. */
    public void takeTurn() {
        sequence.addAll(newPlaces());
        String last = sequence.get(sequence.size() - 1);

        for (String place : startingWith(last.charAt(last.length() - 1))) {
            // Is the first unused place really the best one?
            if (!sequence.contains(place)) {
                System.out.println(place + " scores " + points(place));
                recite(sequence);
                addPlace(place);
                sequence.add(place);
                return;
            }
        }
        declare();
    }
}

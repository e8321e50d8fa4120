import java.util.*;
import java.util.stream.Collectors;
import tankharness.*;

/** Makes the player's calls, and logs what tests/fixtures/sdk/tour.rs logs. */
public class AtlasTour extends AtlasPlayer {
    List<String> sequence = new ArrayList<>();

    static void log(Object... values) {
        System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    public void takeTurn() {
        sequence.addAll(newPlaces());
        String status = opponentStatus().name();
        log(seat(), score(), opponentScore(), status.charAt(0) + status.substring(1).toLowerCase());
        if (score() > 0) {
            declare();
            return;
        }
        String last = sequence.get(sequence.size() - 1);
        String place = startingWith(last.charAt(last.length() - 1))
                           .stream()
                           .filter(it -> !sequence.contains(it))
                           .findFirst()
                           .orElseThrow();
        if (!dictionary().contains(place) || points(place) != place.chars().map(it -> letterScore((char) it)).sum()) {
            throw new AssertionError(place);
        }
        log(place, points(place));
        recite(sequence);
        addPlace(place);
    }
}

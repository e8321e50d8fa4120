package tankharness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Memory Atlas. Your bot is a class that extends this one, and has a method {@code takeTurn}.
 *
 * <p>On your turn, recite the whole sequence of places, and add an unused one that starts with the
 * last letter of the last. You are told only what is new, so remembering the sequence is your job.
 * A place is a string in the letters a to z only, such as "newzealand".
 */
public abstract class AtlasPlayer {
    private String[] places;

    /** The harness calls this for each of your turns. */
    public abstract void takeTurn();

    /** The places that others have added since your last turn, oldest first. On your first turn, the opening place leads. */
    public List<String> newPlaces() {
        return new ArrayList<>(Arrays.asList(Host.new_places()));
    }

    /** Recites the sequence so far, from the opening place on, without the place that you add. */
    public void recite(Iterable<String> sequence) {
        Host.recite(String.join("\n", sequence));
    }

    /** Adds a place to the sequence. The last call in a turn counts. */
    public void addPlace(String place) {
        Host.add_place(place.toString());
    }

    /** Makes your score final, whatever else you call in this turn. */
    public void declare() {
        Host.declare();
    }

    /** Every place that may be named, used or not, sorted. The list is yours to change. */
    public List<String> dictionary() {
        return new ArrayList<>(Arrays.asList(places()));
    }

    /** The places whose names start with a lower-case letter, sorted. */
    public List<String> startingWith(char letter) {
        return new ArrayList<>(
            Arrays.asList(Arrays.copyOfRange(places(), indexOf("" + letter), indexOf(letter + "~"))));
    }

    /** The points of a letter from a to z: 1 to 10, more for rarer ones. */
    public int letterScore(char letter) {
        return Host.letter_score(letter);
    }

    /** What adding a place of the dictionary scores: the sum of its letters. */
    public int points(String place) {
        int sum = 0;
        for (int at = 0; at < place.length(); at++) {
            sum += Host.letter_score(place.charAt(at));
        }
        return sum;
    }

    /** Your seat, 0 or 1. */
    public int seat() {
        return Host.atlas_id();
    }

    /** Your points so far. */
    public int score() {
        return Host.atlas_score(Host.atlas_id());
    }

    /** The other player's points so far. */
    public int opponentScore() {
        return Host.atlas_score(1 - Host.atlas_id());
    }

    /** Whether the other player still takes turns. If not, you take them all. */
    public Status opponentStatus() {
        return Status.values()[Host.status(1 - Host.atlas_id())];
    }

    /** The fuel that is left in this match. */
    public long fuelLeft() {
        return Host.fuel_left();
    }

    private String[] places() {
        if (places == null) {
            places = Host.dictionary();
        }
        return places;
    }

    private int indexOf(String name) {
        int found = Arrays.binarySearch(places(), name);
        return found < 0 ? -found - 1 : found;
    }
}

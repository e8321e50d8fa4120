import tankharness.*;

/** Makes the hunter's calls, and logs what tests/fixtures/sdk/tour.rs logs. */
public class SnarkTour extends SnarkHunter {
    public void hunt() {
        for (int[] cell : new int[][] {{5, 4}, {4, 4}, {4, 5}, {4, 6}, {5, 6}, {6, 6}, {6, 5}, {6, 4}}) {
            int left = shotsLeft();
            Hint hint = shoot(cell[0], cell[1]);
            System.out.println(left + " " + new String[] {"South", "", "North"}[hint.dy() + 1]
                + new String[] {"West", "", "East"}[hint.dx() + 1]);
        }
        shoot(gridSize(), 0);
    }
}

public class Knapsack {
    public static void main(String[] args) {
        int[] weights = {12, 7, 11, 8, 9, 3};
        int[] values = {24, 13, 23, 15, 16, 4};
        int room = 29;
        int[][] best = new int[weights.length + 1][room + 1];
        for (int i = 0; i < weights.length; i++) {
            for (int w = 0; w <= room; w++) {
                int taken = w >= weights[i] ? best[i][w - weights[i]] + values[i] : 0;
                best[i + 1][w] = Math.max(best[i][w], taken);
            }
        }
        System.out.println("best value " + best[weights.length][room]);
        for (int i = weights.length - 1; i >= 0; i--) {
            if (best[i + 1][room] != best[i][room]) {
                room -= weights[i];
                System.out.println("take item " + i + ", room left " + room);
            }
        }
    }
}

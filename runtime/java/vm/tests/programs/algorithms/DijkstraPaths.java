import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

public class DijkstraPaths {
    record Visit(int node, long cost, String path) {
    }

    public static void main(String[] args) {
        int[][] edges = {{0, 1, 7}, {0, 2, 9}, {0, 5, 14}, {1, 3, 15}, {2, 3, 12}, {2, 5, 2}, {3, 4, 6}, {5, 4, 9}};
        boolean[] settled = new boolean[6];
        Queue<Visit> queue = new PriorityQueue<>(Comparator.comparingLong(Visit::cost));
        queue.add(new Visit(0, 0, "0"));
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (settled[visit.node()]) {
                continue;
            }
            settled[visit.node()] = true;
            System.out.println(visit);
            for (int[] edge : edges) {
                if (edge[0] == visit.node()) {
                    queue.add(new Visit(edge[1], visit.cost() + edge[2], visit.path() + ">" + edge[1]));
                }
            }
        }
    }
}

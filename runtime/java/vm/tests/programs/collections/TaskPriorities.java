import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

public class TaskPriorities {
    record Task(String name, int priority) {
    }

    public static void main(String[] args) {
        PriorityQueue<Integer> heap = new PriorityQueue<>(List.of(9, 4, 7, 1, 8, 2));
        System.out.println(heap);
        heap.remove(4);
        heap.offer(3);
        System.out.println(heap.poll() + " " + heap);
        Queue<Task> tasks = new PriorityQueue<>(Comparator.comparingInt(Task::priority).reversed());
        for (String name : "wash cook read sleep revise run".split(" ")) {
            tasks.add(new Task(name, name.length()));
        }
        while (!tasks.isEmpty()) {
            System.out.println(tasks.poll());
        }
    }
}

public class NullFields {
    static NullFields shared;
    static double[] weights;
    NullFields next;
    String name;
    int value;

    void run(int step) {
        switch (step) {
            case 0 -> System.out.println(name.length());
            case 1 -> System.out.println(next.next.value);
            case 2 -> next.next.name = "alpha";
            case 3 -> shared.run(0);
            case 4 -> weights[0] += 1;
            default -> shared.value++;
        }
    }

    public static void main(String[] args) {
        NullFields head = new NullFields();
        head.next = new NullFields();
        for (int step = 0; step < 6; step++) {
            try {
                head.run(step);
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}

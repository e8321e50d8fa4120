public class EvaluationOrder {
    static int trace(int value) {
        System.out.print("[" + value + "]");
        return value;
    }

    public static void main(String[] args) {
        System.out.println(trace(1) + trace(2) * trace(3));
        System.out.println(trace(0) > 0 && trace(4) > 0);
        System.out.println(trace(0) > 0 & trace(4) > 0);
        System.out.println(trace(5) > 0 || trace(6) > 0);
        int i = 2;
        i = i++ + ++i * i--;
        System.out.println(i);
        int[] values = new int[3];
        values[trace(1)] = trace(7);
        i += 1000;
        System.out.println(values[1] + i + "=" + values[1] + i);
    }
}

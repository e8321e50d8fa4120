import java.util.Arrays;

public class DefaultValues {
    static long total;
    static String title;
    byte small;
    short medium;
    char letter;
    float ratio;
    double weight;
    boolean ready;

    public static void main(String[] args) {
        DefaultValues value = new DefaultValues();
        System.out.println(total + " " + title);
        System.out.println(value.small + " " + value.medium + " " + (int) value.letter);
        System.out.println(value.ratio + " " + value.weight + " " + value.ready);
        System.out.println(Arrays.toString(new boolean[2]) + Arrays.toString(new float[2]));
        System.out.println(Arrays.toString(new short[2]) + Arrays.toString(new Object[2]));
    }
}

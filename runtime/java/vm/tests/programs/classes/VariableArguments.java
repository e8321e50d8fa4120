public class VariableArguments {
    static double average(double first, int... rest) {
        for (int value : rest) {
            first += value;
        }
        return first / (rest.length + 1);
    }

    static String count(Object... items) {
        return items == null ? "no array" : items.length + " items";
    }

    public static void main(String[] args) {
        System.out.println(average(4) + " " + average(1, 2, 'a') + " " + average(0, new int[] {5, 6}));
        System.out.println(count() + ", " + count(1, "two", 3.0));
        System.out.println(count((Object[]) null) + ", " + count((Object) null));
        System.out.println(count(new int[3]) + ", " + count((Object[]) new String[3]));
    }
}

public class InstanceofPatterns {
    static String describe(Object value) {
        if (value instanceof String text && !text.isEmpty()) {
            return "text starting with " + text.charAt(0);
        } else if (value instanceof Number number) {
            return "number " + number.intValue();
        } else if (value instanceof int[] numbers) {
            return numbers.length + " ints";
        } else if (value instanceof CharSequence[] texts) {
            return texts.length + " texts";
        }
        if (!(value instanceof Object[] objects)) {
            return "other";
        }
        return objects.length + " objects";
    }

    public static void main(String[] args) {
        Object[] values = {"alpha", "", 7.9, new int[2], new String[3], new int[4][1], new long[1], null};
        for (Object value : values) {
            System.out.print(describe(value) + " ");
            System.out.println((value instanceof Cloneable) + " " + (value instanceof Comparable));
        }
    }
}

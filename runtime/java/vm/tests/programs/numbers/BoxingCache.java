public class BoxingCache {
    public static void main(String[] args) {
        for (int value : new int[] {-129, -128, 127, 128}) {
            Integer first = value;
            Integer second = value;
            System.out.println(value + " " + (first == second) + " " + first.equals(second) + " " + (first == value));
        }
        Long wide = 5L;
        System.out.println(wide.equals(5) + " " + wide.equals(5L) + " " + (wide == Long.valueOf(5)));
        Character letter = 'a';
        letter++;
        System.out.println(letter + " " + (letter == Character.valueOf('b')));
        Object promoted = args.length == 0 ? Integer.valueOf(1) : Double.valueOf(2);
        System.out.println(promoted);
        System.out.println(Boolean.TRUE.hashCode() + " " + Double.hashCode(1.5) + " " + Long.hashCode(-1L << 33));
    }
}

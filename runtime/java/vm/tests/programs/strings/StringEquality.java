public class StringEquality {
    static final String PREFIX = "al";

    public static void main(String[] args) {
        String literal = "alpha";
        String folded = PREFIX + "pha";
        String ending = "pha";
        String built = PREFIX + ending;
        System.out.println((literal == folded) + " " + (literal == built) + " " + (literal == built.intern()));
        for (String other : new String[] {built, "Alpha", "alphabet", "beta", ""}) {
            System.out.print(literal.equals(other) + " " + literal.equalsIgnoreCase(other) + " ");
            System.out.println(literal.compareTo(other) + " " + other.hashCode());
        }
        System.out.println("Aa".hashCode() == "BB".hashCode());
    }
}

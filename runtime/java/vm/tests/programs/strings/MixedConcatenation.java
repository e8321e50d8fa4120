public class MixedConcatenation {
    static class Tag {
        @Override
        public String toString() {
            return "tag";
        }
    }

    public static void main(String[] args) {
        byte small = -3;
        short medium = 300;
        long large = 1L << 40;
        float single = 1.1f;
        char letter = 'x';
        Object nothing = null;
        System.out.println(small + medium + ":" + small + medium);
        System.out.println(letter + 1 + ":" + letter + 1 + (small < 0));
        System.out.println(large + "/" + single + "/" + single * 2.0 + "/" + nothing + new Tag());
        // These two control characters are markers in the compiler's concatenation recipes.
        String marked = "\1" + medium + "\2" + letter;
        System.out.println(marked.length() + " " + marked.hashCode());
        System.out.println(new char[] {letter, 'y'});
    }
}

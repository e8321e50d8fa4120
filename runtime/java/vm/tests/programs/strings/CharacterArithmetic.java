public class CharacterArithmetic {
    public static void main(String[] args) {
        char letter = 'a';
        int step = 1;
        System.out.println(letter + step);
        System.out.println((char) (letter + step));
        System.out.println(letter += 2.7);
        System.out.println(step > 0 ? letter : 0);
        System.out.println(step > 0 ? letter : step);
        for (char c : "fZ7 _".toCharArray()) {
            System.out.print(Character.isDigit(c) + " " + Character.isWhitespace(c) + " ");
            System.out.println(Character.toUpperCase(c) + " " + Character.digit(c, 16) + " " + (c - '0'));
        }
        System.out.println(Character.forDigit(11, 16) + "" + Character.getNumericValue('z'));
    }
}

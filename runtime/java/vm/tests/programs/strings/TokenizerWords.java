import java.util.StringTokenizer;

public class TokenizerWords {
    public static void main(String[] args) {
        StringTokenizer words = new StringTokenizer("  pack my\tbox\nwith five jugs ");
        System.out.println(words.countTokens());
        while (words.hasMoreTokens()) {
            String word = words.nextToken();
            System.out.println(Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        StringTokenizer symbols = new StringTokenizer("12+(3*45)", "+*()", true);
        while (symbols.hasMoreTokens()) {
            System.out.print("<" + symbols.nextToken() + ">");
        }
        System.out.println();
    }
}

import java.util.Stack;

public class BalancedBrackets {
    static String check(String text) {
        Stack<Character> open = new Stack<>();
        for (char symbol : text.toCharArray()) {
            int closing = ")]}".indexOf(symbol);
            if ("([{".indexOf(symbol) >= 0) {
                open.push(symbol);
            } else if (closing >= 0 && (open.empty() || open.pop() != "([{".charAt(closing))) {
                return "unexpected " + symbol;
            }
        }
        return open.empty() ? "balanced" : "unclosed " + open + " " + open.search('(');
    }

    public static void main(String[] args) {
        for (String text : new String[] {"{a[b](c)}", "(]", "([{", "x)"}) {
            System.out.println(text + " " + check(text));
        }
    }
}

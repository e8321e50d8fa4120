public class Palindromes {
    static boolean isPalindrome(String text) {
        String letters = text.toLowerCase().replaceAll("[^a-z0-9]", "");
        for (int left = 0, right = letters.length() - 1; left < right; left++, right--) {
            if (letters.charAt(left) != letters.charAt(right)) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) {
        for (String text : new String[] {"Level", "Never odd or even", "12 321", "almost", ""}) {
            System.out.println("\"" + text + "\" " + isPalindrome(text));
        }
    }
}

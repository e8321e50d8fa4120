public class CaesarCipher {
    static String shift(String text, int key) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (Character.isLetter(letters[i])) {
                char base = Character.isUpperCase(letters[i]) ? 'A' : 'a';
                letters[i] = (char) (base + Math.floorMod(letters[i] - base + key, 26));
            }
        }
        return new String(letters);
    }

    public static void main(String[] args) {
        for (int key : new int[] {3, 13, -30}) {
            String secret = shift("Meet at the Zoo, gate 4!", key);
            System.out.println(secret + " -> " + shift(secret, -key));
        }
    }
}

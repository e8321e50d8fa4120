public class RunLengthEncoding {
    static String encode(String text) {
        String result = "";
        int start = 0;
        for (int i = 1; i <= text.length(); i++) {
            if (i == text.length() || text.charAt(i) != text.charAt(start)) {
                result += i - start;
                result += text.charAt(start);
                start = i;
            }
        }
        return result;
    }

    public static void main(String[] args) {
        String term = "1";
        for (int i = 0; i < 10; i++) {
            term = encode(term);
            System.out.println(term);
        }
    }
}

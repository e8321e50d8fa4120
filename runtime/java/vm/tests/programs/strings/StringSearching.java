public class StringSearching {
    public static void main(String[] args) {
        String text = "the rain in the plain";
        for (int at = text.indexOf("in"); at >= 0; at = text.indexOf("in", at + 1)) {
            System.out.println(at + " " + text.substring(at));
        }
        System.out.println(text.lastIndexOf("the") + " " + text.indexOf('z') + " " + text.lastIndexOf('a', 10));
        System.out.println(text.startsWith("rain", 4) + " " + text.endsWith("plain") + " " + text.contains("x"));
        System.out.println(text.regionMatches(true, 4, "RAINBOW", 0, 4));
        System.out.println(text.replace("the", "a").replace('n', 'l').toUpperCase());
        String padded = " \t" + text.substring(4, 8) + "  ";
        System.out.println("[" + padded.trim() + "][" + padded.stripTrailing() + "]" + padded.isBlank());
        System.out.println("=-".repeat(text.length() / 4).concat("="));
    }
}

public class SparseCases {
    static String describe(int code) {
        return switch (code) {
            case Integer.MIN_VALUE -> "lowest";
            case -500 -> "negative";
            case 200, 204 -> "success";
            case 404 -> "missing";
            case 1_000_000 -> "million";
            case Integer.MAX_VALUE -> "highest";
            default -> "unlisted";
        };
    }

    public static void main(String[] args) {
        for (int code : new int[] {204, 203, -500, 404, 1_000_000, Integer.MAX_VALUE}) {
            System.out.println(code + " " + describe(code) + ", next is " + describe(code + 1));
        }
    }
}

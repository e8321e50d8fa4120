public class RomanNumerals {
    static int value(char digit) {
        return switch (digit) {
            case 'I' -> 1;
            case 'V' -> 5;
            case 'X' -> 10;
            case 'L' -> 50;
            case 'C' -> 100;
            case 'D' -> 500;
            case 'M' -> 1000;
            default -> throw new IllegalArgumentException("bad digit " + digit);
        };
    }

    public static void main(String[] args) {
        for (String numeral : new String[] {"IV", "XLII", "MCMXCIV", "DCCCLXXXVIII"}) {
            int total = 0;
            for (int i = 0; i < numeral.length(); i++) {
                int current = value(numeral.charAt(i));
                boolean subtract = i + 1 < numeral.length() && current < value(numeral.charAt(i + 1));
                total += subtract ? -current : current;
            }
            System.out.println(numeral + " = " + total);
        }
    }
}

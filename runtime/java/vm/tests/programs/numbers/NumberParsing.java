public class NumberParsing {
    public static void main(String[] args) {
        for (String text : new String[] {"42", "+7", "-0", "007", "-2147483648"}) {
            System.out.println(Integer.parseInt(text) + " " + Double.parseDouble(text));
        }
        for (String text : new String[] {" 2.5 ", "1e-3", ".5", "3f", "0x1.8p1", "NaN", "1e400"}) {
            System.out.println(Double.parseDouble(text) + " " + Float.parseFloat(text));
        }
        System.out.println(Integer.parseInt("-ff", 16) + " " + Integer.parseInt("1011", 2));
        System.out.println(Integer.decode("0x1F") + Integer.decode("010"));
        System.out.println(Long.parseLong("9223372036854775807") - Short.parseShort("300"));
        System.out.println(Boolean.parseBoolean("TRUE") + " " + Boolean.parseBoolean("yes"));
        System.out.println(Byte.toUnsignedInt(Byte.parseByte("-100")));
    }
}

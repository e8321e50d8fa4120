public class PassByValue {
    static void change(int number, int[] array, String text, StringBuilder builder) {
        number++;
        array[0] += number;
        text += "!";
        builder.append(text);
        array = new int[] {99};
        System.out.println("inside " + number + " " + array[0] + " " + text);
    }

    public static void main(String[] args) {
        int number = 1;
        int[] array = {10};
        String text = "alpha";
        StringBuilder builder = new StringBuilder(">");
        for (int i = 0; i < 2; i++) {
            change(number, array, text, builder);
            System.out.println("outside " + number + " " + array[0] + " " + text + " " + builder);
        }
    }
}

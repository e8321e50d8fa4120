public class StringGarbage {
    public static void main(String[] args) {
        String text = "";
        String[] samples = new String[4];
        for (int i = 0; i < 6000; i++) {
            text += i + ",";
            if (i % 1500 == 1499) {
                samples[i / 1500] = text;
            }
        }
        for (String sample : samples) {
            System.out.print(sample.length() + " " + sample.hashCode() + " ");
            System.out.println(sample.substring(sample.length() - 10));
        }
    }
}

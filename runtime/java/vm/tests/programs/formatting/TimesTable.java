public class TimesTable {
    public static void main(String[] args) {
        int size = 7;
        String cell = "%" + (String.valueOf(size * size).length() + 2) + "d";
        for (int row = 1; row <= size; row++) {
            System.out.printf("%02d |", row);
            for (int column = 1; column <= size; column++) {
                System.out.printf(cell, row * column);
            }
            System.out.println();
        }
        int seconds = size * 1234;
        System.out.println("%d:%02d:%02d".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
}

public class MonthLengths {
    static int days(int month, int year) {
        return switch (month) {
            case 4, 6, 9, 11 -> 30;
            case 2 -> {
                boolean leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
                yield leap ? 29 : 28;
            }
            default -> 31;
        };
    }

    public static void main(String[] args) {
        for (int year : new int[] {1900, 2000, 2023, 2024}) {
            int total = 0;
            for (int month = 1; month <= 12; month++) {
                total += days(month, year);
            }
            System.out.println(year + " " + days(2, year) + " " + total);
        }
    }
}

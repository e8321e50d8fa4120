public class EnumBasics {
    enum Season { SPRING, SUMMER, AUTUMN, WINTER }

    public static void main(String[] args) {
        for (Season season : Season.values()) {
            Season next = Season.values()[(season.ordinal() + 1) % 4];
            System.out.println(season.name() + " -> " + next + " " + season.compareTo(next));
        }
        Season.values()[0] = null;
        System.out.println(Season.values()[0] == Season.valueOf("SPRING"));
        try {
            Season.valueOf("spring");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}

public class FallThrough {
    public static void main(String[] args) {
        for (int level = -2; level <= 4; level++) {
            String rights = "";
            switch (level) {
                case 3:
                    rights += "delete ";
                    // Each level also has the rights of the levels below it.
                case 2:
                    rights += "write ";
                case 1:
                    rights += "read";
                    break;
                case -1:
                    continue;
                default:
                    rights += "unknown ";
                case 0:
                    rights += "guest";
            }
            System.out.println(level + ": " + rights);
        }
    }
}

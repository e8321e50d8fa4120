public class RecordBasics {
    record Point(int x, int y) {
        static final Point ORIGIN = new Point(0, 0);

        Point move(int dx, int dy) {
            return new Point(x + dx, y + dy);
        }
    }

    record Empty() {
    }

    public static void main(String[] args) {
        Point point = Point.ORIGIN.move(3, -4);
        System.out.println(point + " " + point.x() + " " + point.hashCode());
        System.out.println(point.equals(new Point(3, -4)) + " " + point.equals(null) + " " + point.equals("x"));
        System.out.println(new Empty() + " " + new Empty().hashCode() + " " + new Empty().equals(new Empty()));
    }
}

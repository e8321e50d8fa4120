import java.util.List;

public class NestedRecords {
    record Room(char block, short number) {
    }

    record Course(String title, Room room, List<String> students) {
    }

    static Course create(int number) {
        return new Course("Algebra", new Room('B', (short) number), List.of("Student A", "Student B"));
    }

    public static void main(String[] args) {
        Course course = create(12);
        System.out.println(course + " " + course.hashCode());
        System.out.println(course.equals(create(12)) + " " + course.equals(create(13)));
        Course blank = new Course(null, null, List.of());
        System.out.println(blank + " " + blank.hashCode() + " " + blank.equals(course));
    }
}

import java.util.Objects;

public class NullSafeObjects {
    public static void main(String[] args) {
        String[] names = {"alpha", null, "beta"};
        for (String name : names) {
            System.out.print(Objects.equals(name, "alpha") + " ");
            System.out.println(Objects.hashCode(name) + " " + Objects.isNull(name));
            System.out.print(Objects.toString(name, "unnamed") + " ");
            System.out.println(Objects.requireNonNullElse(name, "?").length());
        }
        System.out.println(Objects.hash(1, "a", 2.5, null, true, 7L));
        System.out.println(Objects.deepEquals(names, names.clone()));
        try {
            Objects.checkIndex(3, names.length);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e.getMessage());
        }
    }
}

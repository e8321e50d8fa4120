import java.util.ArrayList;

public class ClassNames {
    static class Nested {
    }

    public static void main(String[] args) {
        class Local {
        }
        Object anonymous = new Object() { };
        Object[] values = {
            "text", 1, 2.0, 'c', new int[0], new long[0][0], new String[0],
            new Nested(), new Nested[1], new Local(), anonymous, new ArrayList<String>()
        };
        for (Object value : values) {
            System.out.println(value.getClass().getName() + " [" + value.getClass().getSimpleName() + "]");
        }
        System.out.println(int.class + ", " + String.class + ", " + Runnable.class);
        System.out.println(values[7].getClass() == Nested.class);
    }
}

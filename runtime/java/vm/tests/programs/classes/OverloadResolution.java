public class OverloadResolution {
    static String pick(int value) {
        return "int " + value;
    }

    static String pick(double value) {
        return "double " + value;
    }

    static String pick(Object value) {
        return "Object " + value;
    }

    static String pick(String value) {
        return "String " + value;
    }

    public static void main(String[] args) {
        Object hidden = "text";
        System.out.println(pick('a') + ", " + pick((byte) 1));
        System.out.println(pick(2L) + ", " + pick(0.1f));
        System.out.println(pick(Integer.valueOf(3)) + ", " + pick(true));
        System.out.println(pick(hidden) + ", " + pick("text") + ", " + pick(null));
    }
}

public class LazyInitialisation {
    static int load(String name) {
        System.out.println("initialising " + name);
        return name.length();
    }

    interface Plain {
        int SIZE = load("Plain");
    }

    interface WithDefault {
        int WIDTH = load("WithDefault");

        default int width() {
            return WIDTH;
        }
    }

    static class Base {
        static int level = load("Base");
    }

    static class Derived extends Base implements Plain, WithDefault {
        static final int CONSTANT = 7;
        static int depth = load("Derived");
    }

    public static void main(String[] args) {
        System.out.println(Derived.CONSTANT + new Derived[3].length);
        System.out.println(Derived.level);
        System.out.println(Derived.depth);
        System.out.println(new Derived().width());
        System.out.println(Derived.SIZE);
    }
}

public class InitialiserOrder {
    static int log(String step) {
        System.out.println(step);
        return step.length();
    }

    static class Parent {
        static int shared = log("parent static field");
        int own = log("parent field");

        Parent() {
            log("parent constructor");
        }
    }

    static class Child extends Parent {
        static {
            log("child static block " + shared);
        }

        {
            log("child instance block " + own);
        }

        Child() {
            this(5);
            log("child constructor");
        }

        Child(int size) {
            log("child constructor with " + size);
        }
    }

    public static void main(String[] args) {
        log("main");
        new Child();
        new Child(2);
    }
}

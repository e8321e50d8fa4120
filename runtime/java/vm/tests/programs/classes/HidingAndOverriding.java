public class HidingAndOverriding {
    static class Base {
        String label = "base";

        Base() {
            System.out.println("during construction: " + describe());
        }

        static String kind() {
            return "Base";
        }

        private String secret() {
            return "base secret";
        }

        String describe() {
            return label;
        }
    }

    static class Derived extends Base {
        String label = "derived";

        static String kind() {
            return "Derived";
        }

        String secret() {
            return "derived secret";
        }

        @Override
        String describe() {
            return label + "/" + super.label;
        }
    }

    public static void main(String[] args) {
        Derived derived = new Derived();
        Base base = derived;
        System.out.println(base.label + " " + derived.label + " " + base.describe());
        System.out.println(base.secret() + ", " + derived.secret());
        System.out.println(Base.kind() + " " + Derived.kind());
    }
}

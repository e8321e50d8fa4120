public class InterfaceMethods {
    interface Walker {
        static int stride() {
            return 2;
        }

        private String distance(int steps) {
            return steps * stride() + " m";
        }

        default String move() {
            return "walks " + distance(4);
        }
    }

    interface Runner extends Walker {
        @Override
        default String move() {
            return "runs, then " + Walker.super.move();
        }
    }

    interface Swimmer {
        default String move() {
            return "swims";
        }
    }

    static class Horse implements Walker, Runner {
    }

    static class Duck implements Walker, Swimmer {
        @Override
        public String move() {
            return Walker.super.move() + " and " + Swimmer.super.move();
        }
    }

    public static void main(String[] args) {
        for (Walker walker : new Walker[] {new Walker() { }, new Horse(), new Duck()}) {
            System.out.println(walker.move() + " " + (walker instanceof Swimmer));
        }
    }
}

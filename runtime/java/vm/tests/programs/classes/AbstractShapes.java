public class AbstractShapes {
    abstract static class Shape {
        abstract double area();

        @Override
        public String toString() {
            return String.format("%s of area %.2f", getClass().getSimpleName(), area());
        }
    }

    static class Circle extends Shape {
        private final double radius;

        Circle(double radius) {
            this.radius = radius;
        }

        @Override
        double area() {
            return Math.PI * radius * radius;
        }
    }

    static class Square extends Shape {
        private final double side;

        Square(double side) {
            this.side = side;
        }

        @Override
        double area() {
            return side * side;
        }
    }

    public static void main(String[] args) {
        for (Shape shape : new Shape[] {new Circle(1.5), new Square(4), new Circle(10)}) {
            System.out.println(shape);
        }
    }
}

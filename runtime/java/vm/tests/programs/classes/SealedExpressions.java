public class SealedExpressions {
    sealed interface Expression permits Literal, Sum, Product {
    }

    record Literal(int value) implements Expression {
    }

    record Sum(Expression left, Expression right) implements Expression {
    }

    record Product(Expression left, Expression right) implements Expression {
    }

    static int evaluate(Expression expression) {
        if (expression instanceof Sum sum) {
            return evaluate(sum.left()) + evaluate(sum.right());
        }
        if (expression instanceof Product product) {
            return evaluate(product.left()) * evaluate(product.right());
        }
        return ((Literal) expression).value();
    }

    public static void main(String[] args) {
        Expression expression = new Literal(2);
        for (int i = 1; i <= 4; i++) {
            Literal next = new Literal(i + 2);
            expression = i % 2 == 0 ? new Product(expression, next) : new Sum(next, expression);
            System.out.println(expression + " = " + evaluate(expression));
        }
    }
}

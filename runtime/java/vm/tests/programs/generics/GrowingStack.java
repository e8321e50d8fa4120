import java.util.Arrays;

public class GrowingStack {
    static class ArrayStack<T> {
        private Object[] items = new Object[1];
        private int size;

        void push(T item) {
            if (size == items.length) {
                items = Arrays.copyOf(items, size * 2);
                System.out.println("grew to " + items.length);
            }
            items[size++] = item;
        }

        @SuppressWarnings("unchecked")
        T pop() {
            return (T) items[--size];
        }
    }

    public static void main(String[] args) {
        ArrayStack<Character> stack = new ArrayStack<>();
        for (char letter : "stressed".toCharArray()) {
            stack.push(letter);
        }
        while (stack.size > 0) {
            System.out.print(stack.pop());
        }
        System.out.println();
    }
}

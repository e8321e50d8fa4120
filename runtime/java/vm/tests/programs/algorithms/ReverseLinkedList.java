public class ReverseLinkedList {
    static class Node {
        final int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }

        @Override
        public String toString() {
            return next == null ? String.valueOf(value) : value + " -> " + next;
        }
    }

    static Node reverse(Node head) {
        Node previous = null;
        while (head != null) {
            Node following = head.next;
            head.next = previous;
            previous = head;
            head = following;
        }
        return previous;
    }

    public static void main(String[] args) {
        Node head = null;
        for (int i = 1; i <= 6; i++) {
            head = reverse(new Node(i * i, head));
            System.out.println(head);
        }
    }
}

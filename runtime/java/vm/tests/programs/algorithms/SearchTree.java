public class SearchTree {
    static class Node {
        int key;
        Node left;
        Node right;
    }

    static Node insert(Node node, int key) {
        if (node == null) {
            node = new Node();
            node.key = key;
        } else if (key < node.key) {
            node.left = insert(node.left, key);
        } else if (key > node.key) {
            node.right = insert(node.right, key);
        }
        return node;
    }

    static int height(Node node) {
        return node == null ? 0 : 1 + Math.max(height(node.left), height(node.right));
    }

    static String inOrder(Node node) {
        return node == null ? "" : "(" + inOrder(node.left) + node.key + inOrder(node.right) + ")";
    }

    public static void main(String[] args) {
        Node root = null;
        for (int key : new int[] {50, 30, 70, 20, 40, 30, 45, 80}) {
            root = insert(root, key);
            System.out.println(inOrder(root) + " height " + height(root));
        }
    }
}

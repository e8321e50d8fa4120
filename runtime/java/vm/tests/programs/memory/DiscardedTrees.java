public class DiscardedTrees {
    record Tree(Tree left, Tree right, int[] payload) {
        static Tree build(int depth) {
            int[] payload = new int[64];
            payload[63] = depth + 1;
            return depth == 0 ? new Tree(null, null, payload) : new Tree(build(depth - 1), build(depth - 1), payload);
        }

        int sum() {
            return payload[63] + (left == null ? 0 : left.sum() + right.sum());
        }
    }

    public static void main(String[] args) {
        Tree kept = Tree.build(11);
        for (int depth = 4; depth <= 10; depth += 2) {
            int total = 0;
            for (int i = 0; i < 1 << (14 - depth); i++) {
                total += Tree.build(depth).sum();
            }
            System.out.println("depth " + depth + " total " + total + " kept " + kept.sum());
        }
    }
}

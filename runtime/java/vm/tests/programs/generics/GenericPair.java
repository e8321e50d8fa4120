public class GenericPair {
    static class Pair<A, B> {
        final A first;
        final B second;

        Pair(A first, B second) {
            this.first = first;
            this.second = second;
        }

        Pair<B, A> swap() {
            return new Pair<>(second, first);
        }

        @Override
        public String toString() {
            return "(" + first + ", " + second + ")";
        }
    }

    public static void main(String[] args) {
        Pair<String, Integer> pair = new Pair<>("alpha", 3);
        System.out.println(pair + " " + pair.swap());
        System.out.println(pair.first.repeat(pair.second));
        System.out.println(new Pair<>(pair, 2.5).swap().second.swap().first + 1);
    }
}

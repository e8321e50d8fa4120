import java.util.Arrays;

public class CloningObjects {
    static class Sheet implements Cloneable {
        long id = 1L << 35;
        int[] shared = {1, 2};
        int[] copied = {3, 4};

        @Override
        public Sheet clone() throws CloneNotSupportedException {
            Sheet copy = (Sheet) super.clone();
            copy.copied = copied.clone();
            return copy;
        }
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        Sheet original = new Sheet();
        Sheet copy = original.clone();
        copy.id++;
        copy.shared[0] = copy.copied[0] = 9;
        System.out.println(original.id + " " + copy.id);
        System.out.println(Arrays.toString(original.shared) + Arrays.toString(original.copied));
        try {
            new CloningObjects().clone();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}

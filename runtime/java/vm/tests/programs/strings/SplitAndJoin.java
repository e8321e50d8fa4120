import java.util.Arrays;
import java.util.StringJoiner;

public class SplitAndJoin {
    public static void main(String[] args) {
        String line = ",alpha,,beta,gamma,,";
        for (int limit : new int[] {0, -1, 3}) {
            System.out.println(Arrays.toString(line.split(",", limit)));
        }
        System.out.println(String.join("/", "a.b.c".split("\\.")) + " " + String.join("-", "abc".split("")));
        StringJoiner joiner = new StringJoiner("; ", "{", "}").setEmptyValue("nothing");
        System.out.println(joiner);
        for (String word : "one  two\tthree".split("\\s+")) {
            joiner.add(word);
        }
        System.out.println(joiner.merge(new StringJoiner("+").add("x").add("y")) + " " + joiner.length());
    }
}

public class TextBlocks {
    public static void main(String[] args) {
        String page = """
                <list name="%s">
                    <item>%d</item>
                </list>
                """.formatted("alpha", 6 * 7);
        System.out.print(page);
        System.out.println(page.lines().count() + " lines, " + page.length() + " characters");
        String joined = """
                one \
                two\s
                three\tfour""";
        joined.lines().forEach(line -> System.out.println("[" + line + "]"));
        System.out.print(joined.indent(2));
        System.out.println("a\\tb".translateEscapes().length());
    }
}

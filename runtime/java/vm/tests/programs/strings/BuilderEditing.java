public class BuilderEditing {
    public static void main(String[] args) {
        StringBuilder text = new StringBuilder("course");
        System.out.println(text.capacity());
        text.append(' ').append(101).append(2.5f).append(true).append(7L).append(new char[] {'o', 'k'});
        System.out.println(text);
        System.out.println(text.insert(0, "[").insert(7, 1.5).append(']'));
        System.out.println(text.delete(7, 10).deleteCharAt(0).replace(0, 6, "unit"));
        text.setCharAt(0, 'U');
        text.setLength(8);
        System.out.println(text + " " + text.indexOf("10") + " " + text.length());
        System.out.println(text.reverse());
        System.out.println(new StringBuffer(text).append((Object) null).substring(4));
    }
}

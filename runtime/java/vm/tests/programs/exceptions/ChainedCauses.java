public class ChainedCauses {
    static int parse(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalStateException("bad setting", e);
        }
    }

    public static void main(String[] args) {
        try {
            try {
                System.out.println(parse("12"));
                System.out.println(parse("twelve"));
            } catch (IllegalStateException e) {
                throw new RuntimeException(e);
            }
        } catch (RuntimeException e) {
            for (Throwable cause = new Error("top").initCause(e); cause != null; cause = cause.getCause()) {
                System.out.println(cause);
            }
        }
    }
}

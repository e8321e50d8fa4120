public class FailingInitialiser {
    static class Settings {
        static int limit = Integer.parseInt("many");
    }

    public static void main(String[] args) {
        for (int attempt = 1; attempt <= 3; attempt++) {
            try {
                System.out.println(Settings.limit);
            } catch (ExceptionInInitializerError e) {
                System.out.println(attempt + ": " + e);
                System.out.println("cause: " + e.getCause());
            } catch (NoClassDefFoundError e) {
                System.out.println(attempt + ": " + e);
            }
        }
    }
}

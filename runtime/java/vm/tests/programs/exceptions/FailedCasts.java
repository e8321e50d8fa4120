public class FailedCasts {
    public static void main(String[] args) {
        Object[] values = {"alpha", 7, 2.5, new StringBuilder("beta"), null};
        for (Object value : values) {
            try {
                Number number = (Number) value;
                System.out.println("number " + number);
                System.out.println("integer " + (Integer) number);
            } catch (ClassCastException e) {
                System.out.println(e.getMessage());
            }
        }
        try {
            System.out.println(((String[]) values).length);
        } catch (ClassCastException e) {
            System.out.println(e);
        }
    }
}

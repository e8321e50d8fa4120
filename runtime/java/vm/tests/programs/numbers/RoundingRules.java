public class RoundingRules {
    static double toPlaces(double value, int places) {
        double scale = Math.pow(10, places);
        return Math.round(value * scale) / scale;
    }

    public static void main(String[] args) {
        for (double x : new double[] {2.5, 3.5, -2.5, -0.4, 0.49999999999999994, 1e18}) {
            System.out.print(Math.round(x) + " " + Math.round((float) x) + " " + Math.rint(x) + " ");
            System.out.println(Math.floor(x) + " " + Math.ceil(x) + " " + Math.signum(x));
        }
        for (int places = 0; places < 4; places++) {
            System.out.println(toPlaces(Math.PI * 100, places));
        }
    }
}

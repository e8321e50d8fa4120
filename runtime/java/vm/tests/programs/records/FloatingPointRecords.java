public class FloatingPointRecords {
    record Reading(double value, float error) {
    }

    public static void main(String[] args) {
        Reading[] readings = {
            new Reading(0.0, 0f), new Reading(-0.0, 0f), new Reading(0.0, -0f),
            new Reading(Double.NaN, Float.NaN), new Reading(1e-5, 0.1f)
        };
        for (Reading reading : readings) {
            Reading copy = new Reading(reading.value(), reading.error());
            System.out.println(reading + " " + reading.hashCode());
            System.out.println(reading.equals(copy) + " " + reading.equals(readings[0]));
        }
    }
}

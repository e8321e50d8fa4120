public class TrafficLights {
    enum Light { RED, GREEN, AMBER }

    static Light next(Light light) {
        return switch (light) {
            case RED -> Light.GREEN;
            case GREEN -> Light.AMBER;
            case AMBER -> Light.RED;
        };
    }

    public static void main(String[] args) {
        Light light = Light.RED;
        int seconds = 0;
        for (int i = 0; i < 7; i++, light = next(light)) {
            switch (light) {
                case AMBER:
                    seconds += 3;
                    break;
                default:
                    seconds += 30;
            }
            System.out.println(light + " until " + seconds);
        }
    }
}

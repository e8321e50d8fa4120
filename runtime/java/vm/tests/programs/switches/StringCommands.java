public class StringCommands {
    public static void main(String[] args) {
        int value = 1;
        for (String command : "inc double Aa BB C# square reset".split(" ")) {
            switch (command) {
                case "inc" -> value++;
                case "double" -> value *= 2;
                case "square" -> value *= value;
                // These labels share a hash code, so equals has to tell them apart.
                case "Aa" -> value += 10;
                case "BB" -> value -= 3;
                default -> System.out.println("ignored " + command);
            }
            System.out.println(command + " -> " + value);
        }
    }
}

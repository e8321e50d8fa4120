import java.util.EnumSet;

public class EnumSetToppings {
    enum Topping { CHEESE, TOMATO, ONION, PEPPER, MUSHROOM, CORN }

    public static void main(String[] args) {
        EnumSet<Topping> order = EnumSet.of(Topping.CORN, Topping.CHEESE, Topping.ONION);
        EnumSet<Topping> stock = EnumSet.range(Topping.TOMATO, Topping.MUSHROOM);
        System.out.println(order + " " + stock);
        System.out.println(EnumSet.complementOf(order));
        EnumSet<Topping> available = order.clone();
        available.retainAll(stock);
        System.out.println(available + " " + stock.containsAll(order));
        System.out.println(EnumSet.allOf(Topping.class).size() + " " + EnumSet.noneOf(Topping.class));
    }
}

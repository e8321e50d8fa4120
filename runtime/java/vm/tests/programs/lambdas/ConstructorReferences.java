import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

public class ConstructorReferences {
    record Price(String item, double amount) {
    }

    public static void main(String[] args) {
        Supplier<List<Price>> newList = ArrayList::new;
        BiFunction<String, Integer, Price> newPrice = Price::new;
        Function<String, StringBuilder> newBuilder = StringBuilder::new;
        IntFunction<long[]> newLongs = long[]::new;
        Function<Integer, String[][]> newTable = String[][]::new;
        UnaryOperator<long[]> copy = long[]::clone;
        List<Price> prices = newList.get();
        prices.add(newPrice.apply("tea", 3));
        System.out.println(Arrays.toString(prices.toArray(Price[]::new)) + " " + newList.get());
        System.out.println(newBuilder.apply("drawer").reverse());
        System.out.println(Arrays.toString(copy.apply(newLongs.apply(3))) + Arrays.toString(newTable.apply(2)));
    }
}

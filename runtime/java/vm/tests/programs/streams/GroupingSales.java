import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

public class GroupingSales {
    record Sale(String region, String item, int units) {
    }

    public static void main(String[] args) {
        List<Sale> sales = List.of(
                new Sale("north", "tea", 5), new Sale("south", "tea", 8), new Sale("north", "jam", 2),
                new Sale("east", "jam", 7), new Sale("south", "rice", 1), new Sale("north", "tea", 4));
        System.out.println(sales.stream().collect(Collectors.groupingBy(Sale::region, Collectors.counting())));
        Map<String, Double> averages = sales.stream()
                .collect(Collectors.groupingBy(Sale::item, TreeMap::new, Collectors.averagingInt(Sale::units)));
        System.out.println(averages);
        Map<String, Map<String, Integer>> nested = sales.stream().collect(Collectors.groupingBy(
                Sale::region, Collectors.groupingBy(Sale::item, Collectors.summingInt(Sale::units))));
        nested.forEach((region, items) -> System.out.println(region + " " + items));
    }
}

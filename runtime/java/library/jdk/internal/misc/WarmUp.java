package jdk.internal.misc;

import java.math.*;
import java.text.DecimalFormat;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.*;
import java.util.stream.*;

/**
 * The build runs this before it saves the library's image, so that a program does not pay for the
 * first use of everyday things. It also compiles this file, to warm the compiler up in the same way.
 */
public final class WarmUp {
    private enum Side { LEFT, RIGHT }

    private record Step(int count, double worth, String name, Side side) implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return Integer.compare(count, other.count);
        }
    }

    private abstract static class Base<T> {
        protected final List<T> seen = new ArrayList<>();

        abstract boolean take(T value);
    }

    private WarmUp() {}

    public static void run() {
        Random random = new Random();
        List<Step> steps = new ArrayList<>();
        for (int index = 0; index < 100; index++) {
            Side side = random.nextBoolean() ? Side.LEFT : Side.values()[index % 2];
            steps.add(new Step(random.nextInt(1000), Math.random() * index, "step " + index, side));
        }
        collections(steps);
        streams(steps);
        numbers(random);
        texts(steps.get(0));
        exceptions(new int[3][2]);
    }

    private static void collections(List<Step> steps) {
        Supplier<Collection<Step>> queue = () -> new PriorityQueue<>(Comparator.comparingDouble(Step::worth));
        for (var own : List.of(new ArrayList<>(steps), new LinkedList<>(steps), new ArrayDeque<>(steps),
                 new HashSet<>(steps), new LinkedHashSet<>(steps), new TreeSet<>(steps), new PriorityQueue<>(steps),
                 new Stack<Step>(), queue.get())) {
            own.addAll(steps);
            own.forEach(Step::hashCode);
            own.remove(steps.get(1));
            own.removeIf(step -> step.count() < 100 && own.contains(step));
            while (own instanceof Queue<Step> waiting && !waiting.isEmpty() && waiting.peek() != null) {
                waiting.poll();
            }
            if (own instanceof Deque<Step> ends) {
                ends.push(steps.get(0));
                ends.offer(ends.pop());
                ends.addFirst(ends.removeLast());
            }
            if (own instanceof List<Step> list) {
                list.addAll(steps);
                list.add(0, list.set(0, list.remove(list.size() - 1)));
                Collections.sort(list);
                Collections.shuffle(list);
                Collections.reverse(list.subList(0, list.size()));
                list.sort(Comparator.comparing(Step::name).thenComparingInt(Step::count).reversed());
                Collections.max(list, Comparator.comparingInt(Step::count)).equals(Collections.min(list));
                Collections.unmodifiableList(List.copyOf(list)).indexOf(own.toArray(new Step[0])[0]);
            }
            own.toString();
            own.clear();
        }
        for (Map<Object, Integer> map :
            List.<Map<Object, Integer>>of(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>())) {
            for (Step step : steps) {
                map.put(step.count(), map.getOrDefault(step.count(), 0) + map.computeIfAbsent(-step.count(), key -> 1));
                map.merge(step.count(), map.containsKey(1) ? map.get(1) : 1, Integer::sum);
                map.putIfAbsent(2, map.size());
                map.remove(step.count() / 2);
            }
            for (Map.Entry<Object, Integer> entry : map.entrySet()) {
                entry.setValue(entry.getValue() + entry.getKey().hashCode());
            }
            map.forEach(Objects::hash);
            (map + "" + map.keySet() + map.values()).equals(new HashMap<>(map).toString());
        }
        Map<Side, Step> bySide = new EnumMap<>(Map.of(Side.valueOf("LEFT"), steps.get(0)));
        EnumSet.allOf(Side.class).removeAll(Set.of(Side.LEFT, Side.RIGHT, bySide));
        int[] counts = steps.stream().mapToInt(Step::count).toArray();
        Arrays.sort(counts);
        Arrays.fill(Arrays.copyOf(counts.clone(), 5), Arrays.hashCode(counts));
        Arrays.asList(Arrays.toString(counts), Arrays.deepToString(new int[][] {counts})).contains("");
    }

    private static void streams(List<Step> steps) {
        steps.stream().filter(step -> step.count() > 5).map(Step::name).sorted().distinct().skip(1).limit(5).toList();
        steps.stream()
            .collect(Collectors.groupingBy(Step::side, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue());
        steps.stream().flatMap(Stream::of).collect(Collectors.toSet()).stream().collect(Collectors.toList());
        steps.stream().map(Step::name).collect(Collectors.joining(", "));
        steps.stream()
            .collect(Collectors.toMap(Step::name, Function.identity()))
            .keySet()
            .stream()
            .anyMatch(String::isEmpty);
        steps.stream().min(Comparator.naturalOrder()).map(Step::count).or(Optional::empty).ifPresent(count -> {});
        steps.stream().mapToDouble(Step::worth).average().orElse(steps.stream().findFirst().orElseThrow().worth());
        IntStream.range(0, 5)
            .filter(number -> number > 1)
            .mapToObj(steps::get)
            .map(Step::count)
            .reduce(0, Integer::sum);
        Arrays.stream(new int[] {IntStream.rangeClosed(0, 5).map(number -> number * number).sum()}).max().getAsInt();
        IntStream.range(0, 5).boxed().filter(number -> number > 1).count();
    }

    private static void numbers(Random random) {
        double angle = Math.toRadians(Math.toDegrees(Math.atan2(random.nextDouble(), random.nextGaussian())));
        double sum =
            Math.sin(angle) + Math.cos(angle) + Math.tan(angle) + Math.atan(angle) + Math.asin(0.5) + Math.acos(0.5);
        sum += Math.hypot(angle, 2) + Math.pow(angle, 2) + Math.exp(angle) + Math.log(2) + Math.signum(angle)
            + Math.floor(angle);
        long whole =
            Math.round(Math.min(Math.max(sum, 0), Math.ceil(9.5))) + Math.floorMod(-7, 3) + Math.floorDiv(-7, 3);
        whole += Integer.parseInt("12") + ThreadLocalRandom.current().nextInt(1, 5) + random.nextInt(1, 5)
            + Double.compare(sum, 1);
        BigInteger.valueOf(whole).pow(30).add(BigInteger.ONE).mod(BigInteger.TEN.pow(20)).toString();
        BigDecimal.valueOf(Double.parseDouble("1.25")).setScale(1, RoundingMode.HALF_UP).toString();
        new DecimalFormat("#,##0.00").format(angle);
    }

    private static void texts(Step step) {
        String text =
            step + " " + 1.5f + 2L + true + 'c' + Long.valueOf(3) + Double.valueOf(1e21) + Character.valueOf('\u20AC');
        for (String word : step.toString().trim().toLowerCase().toUpperCase().replace("=", " ").split("\\s+")) {
            text = switch (word.substring(0, 1)) {
                case "S", "T" -> String.join(",", word.split(",")) + word.repeat(2).strip();
                default -> {
                    boolean isOdd = word.startsWith("a") || word.endsWith("b") || word.contains("c") || word.matches("[0-9]+");
                    yield new StringBuilder(word).insert(0, isOdd).reverse().append(word.toCharArray()).toString();
                }
            };
            Character.isLetter(Character.toUpperCase(word.charAt(word.compareTo(word))));
        }
        System.out.printf("%d %s %.2f%n", 1, text, 0.3);
        System.out.printf("%5d %-8s %8.2f %,d %b %c %x%n", 1, text, 0.125, 1000L, true, 'c', 255);
        System.out.println(step);
        System.out.println(step.count());
        System.out.println(step.worth());
        System.out.println(step.side() == Side.LEFT);
        System.out.println();
    }

    private static void exceptions(int[][] grid) {
        Base<String> base = new Base<>() {
            @Override
            boolean take(String value) {
                return seen.add(value.trim()) && seen.get(1).isEmpty();
            }
        };
        List<Runnable> faults = List.of(() -> base.take(null), () -> base.take(""), () -> grid[3][0]++, () -> grid[0][0] /= grid[0][1],
            () -> new LinkedList<>().getFirst(), () -> Integer.parseInt("x"), () -> { throw new IllegalStateException("x"); });
        int tries = 0;
        do {
            try {
                faults.get(tries).run();
            } catch (NullPointerException | IndexOutOfBoundsException error) {
                error.printStackTrace();
            } catch (RuntimeException error) {
                switch (Side.values()[tries & 1]) {
                    case LEFT:
                    continue;
                default:
                    error.getMessage();
            }
        }
        finally {
            tries++;
        }
    }
    while (tries < faults.size())
        ;
}
}

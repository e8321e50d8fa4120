package java.util;

/** A generator that was kept would be in the image, and give the same numbers in every run. */
final class CollectionsPatch {
    static void shuffle(List<?> list) {
        Collections.shuffle(list, new Random());
    }
}

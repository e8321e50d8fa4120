package java.lang;

final class StrictMathPatch {
    static double random() {
        return Math.random();
    }
}

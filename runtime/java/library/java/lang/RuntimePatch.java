package java.lang;

final class RuntimePatch {
    int availableProcessors() {
        return 1;
    }
}

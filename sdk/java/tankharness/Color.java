package tankharness;

/** Colours that show on both the light and the dark field. Any 0xRRGGBB will do as well. */
public final class Color {
    public static final int RED = 0xE5484D;
    public static final int ORANGE = 0xF08C00;
    public static final int GREEN = 0x2F9E44;
    public static final int BLUE = 0x339AF0;
    public static final int PURPLE = 0xAE5FE0;
    public static final int GRAY = 0x868E96;

    private Color() {}
}

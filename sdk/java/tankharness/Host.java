package tankharness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The functions of the ABI. They work only inside the harness. */
final class Host {
    private Host() {}

    static native long fuel_left();

    static native int id();
    static native int xcord();
    static native int ycord();
    static native int gunposition();
    static native int target_xpos(int seat);
    static native int target_ypos(int seat);
    static native int target_gunposition(int seat);
    static native boolean target_destroyed(int seat);
    static native void move(int direction);
    static native void rotateTurret(int rotation);
    static native void fire();
    static native boolean inrange(int seat);
    static native boolean insight(int seat);
    static native boolean target_insight();
    static native double distanceTo(int x, int y);
    static native double gunslope();
    static native int tick();
    static native int max_ticks();
    static native void waitTick();
    static native void draw_line(int x1, int y1, int x2, int y2, int color);
    static native void draw_circle(int x, int y, int radius, int color);
    static native void draw_label(int x, int y, String text, int color);
    static native boolean wall(int column, int row);
    static native int beacon(int column, int row);
    static native int beacon_ticks();
    static native int score(int seat);
    static native int reloading(int seat);

    static native int grid_size();
    static native int shots_left();
    static native int shoot(int x, int y);

    static native String[] dictionary();
    static native int letter_score(char letter);
    static native String[] new_places();
    static native int atlas_id();
    static native int atlas_score(int seat);
    static native int status(int seat);
    static native void recite(String names);
    static native void add_place(String name);
    static native void declare();

    static List<Cell> walls() {
        return Cell.ALL.stream().filter(cell -> wall(cell.column(), cell.row())).toList();
    }

    static Map<Cell, Integer> beacons() {
        Map<Cell, Integer> all = new LinkedHashMap<>(64);
        for (Cell cell : Cell.GRID) {
            int value = beacon(cell.column(), cell.row());
            if (value != 0) {
                all.put(cell, value);
            }
        }
        return all;
    }
}

package tankharness;

import java.util.List;
import java.util.stream.IntStream;

/** A square of 50 by 50 pixels, under the beacons rules. Column 0 and row 0 are at the top left. */
public record Cell(int column, int row) {
    public static final int COLUMNS = 10;
    public static final int ROWS = 8;
    /** The side of a cell. */
    public static final int PIXELS = 50;
    /** A tank takes a beacon when it ends a tick this close to the cell's centre, on both axes. */
    public static final int BEACON_REACH = 15;

    static final Cell[] GRID =
        IntStream.range(0, COLUMNS * ROWS).mapToObj(at -> new Cell(at % COLUMNS, at / COLUMNS)).toArray(Cell[] ::new);

    /** The 80 cells of the grid, row by row. */
    public static final List<Cell> ALL = List.of(GRID);

    private static final List<List<Cell>> NEIGHBORS = ALL.stream().map(Cell::findNeighbors).toList();

    /** The cell that holds a point. */
    public static Cell at(Point point) {
        return of(Math.floorDiv(point.x(), PIXELS), Math.floorDiv(point.y(), PIXELS));
    }

    /** Its middle, where its beacon stands. */
    public Point center() {
        return new Point(column * PIXELS + PIXELS / 2, row * PIXELS + PIXELS / 2);
    }

    /** The next cells to the north, east, south and west. Some may be walls, or off the grid. */
    public List<Cell> neighbors() {
        return isOnGrid() ? NEIGHBORS.get(row * COLUMNS + column) : findNeighbors();
    }

    /** The next cell in a direction. */
    public Cell neighbor(int direction) {
        return neighbors().get(direction);
    }

    /** Whether it is one of the 80. */
    public boolean isOnGrid() {
        return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
    }

    private static Cell of(int column, int row) {
        Cell cell = new Cell(column, row);
        return cell.isOnGrid() ? GRID[row * COLUMNS + column] : cell;
    }

    private List<Cell> findNeighbors() {
        return List.of(of(column, row - 1), of(column + 1, row), of(column, row + 1), of(column - 1, row));
    }
}

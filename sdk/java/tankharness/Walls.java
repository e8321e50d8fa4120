package tankharness;

import java.util.Collection;

/**
 * The walls of a match under the beacons rules, for asking "what if?". Its answers agree exactly with
 * the harness, for any place where a tank can be.
 */
public final class Walls {
    private final boolean[][] isWall = new boolean[Cell.COLUMNS][Cell.ROWS];

    /** Makes walls of these cells. A tank gets those of its match from {@code walls()}. */
    public Walls(Collection<Cell> cells) {
        for (Cell cell : cells) {
            isWall[cell.column()][cell.row()] = true;
        }
    }

    /** Whether a cell is a wall, or is off the grid. */
    public boolean contains(Cell cell) {
        return !cell.isOnGrid() || isWall[cell.column()][cell.row()];
    }

    /** Where a tank would be after one move. It stops 15 pixels short of a wall. */
    public Point moved(Point start, int direction) {
        Point end = start.moved(direction);
        while (!end.equals(start) && touch(end)) {
            end =
                new Point(end.x() + Integer.signum(start.x() - end.x()), end.y() + Integer.signum(start.y() - end.y()));
        }
        return end;
    }

    /** Whether a tank in this pose could fire at a tank at that point, once its gun is loaded. */
    public boolean sees(Pose pose, Point target) {
        return pose.sees(target) && !areBetween(pose.position(), target);
    }

    /** Whether a wall touches the straight line between two points of the field. */
    public boolean areBetween(Point start, Point end) {
        Point topLeft = new Point(Math.min(start.x(), end.x()) - 1, Math.min(start.y(), end.y()) - 1);
        Point bottomRight = new Point(Math.max(start.x(), end.x()), Math.max(start.y(), end.y()));
        return anyWithin(topLeft, bottomRight, start, end.x() - start.x(), end.y() - start.y());
    }

    /**
     * As {@link Point#directionTo}, but if a wall is in the way, it closes the other gap. That gets a
     * tank round a corner, to the centre of its own cell or of an open neighbor. It finds no longer path.
     */
    public int directionTo(Point start, Point end) {
        int direct = start.directionTo(end);
        if (!moved(start, direct).equals(start)) {
            return direct;
        } else if (direct == Tank.east || direct == Tank.west) {
            return end.y() < start.y() ? Tank.north : Tank.south;
        }
        return end.x() < start.x() ? Tank.west : Tank.east;
    }

    private boolean touch(Point at) {
        int reach = Tank.WALL_MARGIN;
        return anyWithin(
            new Point(at.x() - reach, at.y() - reach), new Point(at.x() + reach - 1, at.y() + reach - 1), at, 0, 0);
    }

    /** Whether a wall has a pixel in a rectangle, and touches a line. Every wall touches a line of no length. */
    private boolean anyWithin(Point topLeft, Point bottomRight, Point start, int dx, int dy) {
        int half = Cell.PIXELS / 2;
        int lastColumn = Math.min(bottomRight.x() / Cell.PIXELS, Cell.COLUMNS - 1);
        int lastRow = Math.min(bottomRight.y() / Cell.PIXELS, Cell.ROWS - 1);
        for (int column = Math.max(topLeft.x() / Cell.PIXELS, 0); column <= lastColumn; column++) {
            for (int row = Math.max(topLeft.y() / Cell.PIXELS, 0); row <= lastRow; row++) {
                int side = dx * (row * Cell.PIXELS + half - start.y()) - dy * (column * Cell.PIXELS + half - start.x());
                if (isWall[column][row] && Math.abs(side) <= half * (Math.abs(dx) + Math.abs(dy))) {
                    return true;
                }
            }
        }
        return false;
    }
}

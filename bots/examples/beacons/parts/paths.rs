//! Breadth-first search: the shortest paths from one cell to all the others.

use std::collections::VecDeque;

use tank_sdk::beacons::*;

/// Longer than any path. Walls are this far away.
const UNREACHED: i32 = CELLS as i32;

pub struct Paths {
    steps: [i32; CELLS],
}

impl Paths {
    pub fn from(start: Cell, walls: &Walls) -> Paths {
        let mut steps = [UNREACHED; CELLS];
        steps[start.index()] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for next in cell.neighbors() {
                if !walls.contains(next) && steps[next.index()] == UNREACHED {
                    steps[next.index()] = steps[cell.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        Paths { steps }
    }

    pub fn steps_to(&self, cell: Cell) -> i32 {
        if cell.is_on_grid() { self.steps[cell.index()] } else { UNREACHED }
    }

    /// The cell after the start on a shortest path to `goal`, found by walking back from there.
    pub fn first_step_to(&self, goal: Cell) -> Cell {
        let mut cell = goal;
        while self.steps_to(cell) > 1 {
            cell = cell.neighbors().into_iter().min_by_key(|&it| self.steps_to(it)).unwrap();
        }
        cell
    }
}

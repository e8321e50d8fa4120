//! Search: guess the enemy's route, and plan the richest route of many cells against it.
//!
//! It is a beam search. After each step it keeps only the best route into each cell, so that a plan
//! fits in one tick's fuel. The enemy's route is planned in the same way, in the tick before.

mod parts {
    pub mod gun;
    pub mod timetable;
}

use parts::timetable::Timetable;
use tank_sdk::beacons::*;

const OWN_STEPS: usize = 12;
const ENEMY_STEPS: usize = 6;
const TICKS_A_STEP: i32 = 11;
/// A beacon is worth this much less for each step that it lies ahead, since plans go wrong.
const DISCOUNT: f32 = 0.88;
/// What is left of a beacon's worth if the enemy is expected to take it first.
const IF_ENEMY_IS_FIRST: f32 = 0.3;
const IF_ENEMY_IS_NEXT: f32 = 1.3;
const NEVER: u8 = u8::MAX;

/// A beacon, as a route finds it.
#[derive(Clone, Copy, Default)]
struct Prize {
    value: f32,
    /// The first step of a route at which it is there.
    from_step: u8,
    /// The step at which the enemy is expected to take it.
    enemy_step: u8,
    /// Its own bit in a route's `taken`. A map has at most 50 beacons.
    bit: u64,
}

#[derive(Clone, Copy)]
struct Route {
    worth: f32,
    taken: u64,
}

const NO_ROUTE: Route = Route { worth: f32::MIN, taken: 0 };

#[derive(Default)]
struct Planner {
    walls: Walls,
    /// By cell, the indexes of its open neighbors.
    exits: Vec<Vec<u8>>,
    timetable: Timetable,
    enemy_route: Vec<u8>,
    /// The cell from which the plan was made, and the next one on it.
    leg: Option<(Cell, Cell)>,
}

impl Planner {
    fn prizes(&self, now: u32, enemy_route: &[u8]) -> [Prize; CELLS] {
        let (mut prizes, mut bit) = ([Prize::default(); CELLS], 1);
        for (cell, value) in Cell::all().zip(self.timetable.values).filter(|it| it.1 != 0) {
            let ticks = self.timetable.ticks_until(cell, now);
            let from_step = ((ticks + TICKS_A_STEP - 1) / TICKS_A_STEP) as u8;
            prizes[cell.index()] = Prize { value: value as f32, from_step, enemy_step: NEVER, bit };
            bit <<= 1;
        }
        for (step, &cell) in (0..).zip(enemy_route) {
            let prize = &mut prizes[usize::from(cell)];
            if prize.from_step <= step {
                prize.enemy_step = prize.enemy_step.min(step);
            }
        }
        prizes
    }

    /// The cells of the best route that it finds, from `start` on.
    fn plan(&self, start: Cell, steps: usize, prizes: &[Prize; CELLS]) -> Vec<u8> {
        let mut routes = [NO_ROUTE; CELLS];
        routes[start.index()].worth = 0.0;
        let (mut ends, mut weight) = (vec![start.index() as u8], 1.0);
        let mut came_from = vec![[0; CELLS]; steps];
        for (step, came_from) in (1..).zip(&mut came_from) {
            let mut next_ends = Vec::with_capacity(CELLS / 2);
            for &end in &ends {
                // The grid is like a chessboard: one step's ends are never the next step's.
                let route = std::mem::replace(&mut routes[usize::from(end)], NO_ROUTE);
                for &exit in &self.exits[usize::from(end)] {
                    let (prize, mut longer) = (&prizes[usize::from(exit)], route);
                    if prize.bit & !route.taken != 0 && prize.from_step <= step {
                        let share = if prize.enemy_step < step {
                            IF_ENEMY_IS_FIRST
                        } else if prize.enemy_step != NEVER {
                            IF_ENEMY_IS_NEXT
                        } else {
                            1.0
                        };
                        longer.worth += weight * share * prize.value;
                        longer.taken |= prize.bit;
                    }
                    let best = &mut routes[usize::from(exit)];
                    if longer.worth > best.worth {
                        if best.worth == NO_ROUTE.worth {
                            next_ends.push(exit);
                        }
                        (*best, came_from[usize::from(exit)]) = (longer, end);
                    }
                }
            }
            (ends, weight) = (next_ends, weight * DISCOUNT);
        }
        let worth = |end: &u8| routes[usize::from(*end)].worth;
        let mut cells =
            Vec::from_iter(ends.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b))));
        for came_from in came_from.iter().rev() {
            cells.push(came_from[usize::from(cells[cells.len() - 1])]);
        }
        cells.reverse();
        cells
    }
}

impl TankBot for Planner {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (now, here) = (tank.tick(), tank.cell());
        let was_taken = self.timetable.update(tank);
        if now == 1 {
            self.walls = tank.walls();
            let is_open = |cell: &Cell| !self.walls.contains(*cell);
            let exits = |cell: Cell| cell.neighbors().into_iter().filter(is_open);
            self.exits =
                Cell::all().map(|cell| exits(cell).map(|it| it.index() as u8).collect()).collect();
        } else if tank.beacon(here) > 0 {
            self.leg = Some((here, here));
        } else if was_taken || self.leg.is_none_or(|(from, next)| from != here || next == here) {
            let route = self.plan(here, OWN_STEPS, &self.prizes(now, &self.enemy_route));
            self.leg = Cell::all().nth(route[1].into()).map(|next| (here, next));
        } else if now % 3 == 0 {
            let enemy = Cell::at(tank.enemy_position());
            self.enemy_route = self.plan(enemy, ENEMY_STEPS, &self.prizes(now, &[]));
        }
        if let Some((_, next)) = self.leg {
            tank.drive(self.walls.direction_to(tank.position(), next.center()));
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Planner);

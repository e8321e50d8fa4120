//! Memory: know when each beacon will be back, and count on those that the enemy cannot reach first.

mod parts {
    pub mod gun;
    pub mod paths;
    pub mod timetable;
}

use parts::paths::Paths;
use parts::timetable::Timetable;
use tank_sdk::beacons::*;

const TICKS_A_STEP: f64 = 12.0;
/// Added to each path, since even the next cell takes time to reach and to leave.
const EXTRA_STEPS: f64 = 0.2;
/// What is left of a beacon's worth if the enemy can have it sooner.
const IF_ENEMY_IS_CLOSER: f64 = 0.4;
/// How much the beacons next to a beacon add to its worth.
const NEIGHBOR_SHARE: f64 = 0.3;

#[derive(Default)]
struct Timekeeper {
    walls: Option<Walls>,
    timetable: Timetable,
}

impl TankBot for Timekeeper {
    fn maneuver(&mut self, tank: &mut Tank) {
        let walls = self.walls.get_or_insert_with(|| tank.walls());
        self.timetable.update(tank);
        let (timetable, now) = (&self.timetable, tank.tick());
        let [own, enemy] = [tank.position(), tank.enemy_position()]
            .map(|position| Paths::from(Cell::at(position), walls));

        let value = |cell: Cell| f64::from(timetable.values[cell.index()]);
        let steps_until = |cell: Cell| f64::from(timetable.ticks_until(cell, now)) / TICKS_A_STEP;
        let worth = |cell: Cell| {
            let steps = f64::from(own.steps_to(cell)).max(steps_until(cell));
            let is_there = |&next: &Cell| next.is_on_grid() && steps_until(next) <= steps + 1.0;
            let nearby: f64 = cell.neighbors().into_iter().filter(is_there).map(value).sum();
            let is_enemys = f64::from(enemy.steps_to(cell)).max(steps_until(cell)) < steps;
            let share = if is_enemys { IF_ENEMY_IS_CLOSER } else { 1.0 };
            share * (value(cell) + NEIGHBOR_SHARE * nearby) / (steps + EXTRA_STEPS)
        };
        let offers = Cell::all().filter(|&cell| value(cell) > 0.0).map(|cell| (worth(cell), cell));
        if let Some((_, goal)) = offers.max_by(|a, b| a.0.total_cmp(&b.0)) {
            tank.drive(walls.direction_to(tank.position(), own.first_step_to(goal).center()));
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Timekeeper);

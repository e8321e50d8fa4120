//! Search: guess the enemy's likely routes, and plan the richest route of many cells against them.
//!
//! It searches for the enemy and for itself in turn, a little in each tick, and meanwhile follows
//! its last plan.

mod parts {
    pub mod gun;
    pub mod routes;
    pub mod timetable;
}

use parts::routes::{Map, Search, Table};
use parts::timetable::Timetable;
use tank_sdk::beacons::*;

const OWN_STEPS: usize = 12;
const ENEMY_STEPS: usize = 8;
/// As much search as fits in a tick's fuel.
const CELLS_A_TICK: usize = 250;
const TICKS_A_STEP: i32 = 12;
/// A beacon that is back within so many ticks is as good as there.
const PATIENCE: i32 = 3;
/// A beacon is worth this much less for each step that it lies ahead, since plans go wrong.
const DISCOUNT: f32 = 0.92;
/// The higher this power, the surer it is that the enemy takes its best route.
const SURENESS: i32 = 12;

#[derive(Default)]
struct Planner {
    walls: Walls,
    map: Map,
    timetable: Timetable,
    search: Option<Search>,
    /// The chance that the enemy takes each beacon at each step. Without it, the search is for that.
    threats: Option<Table>,
    /// From the cell that the tank is in.
    route: Vec<usize>,
}

impl Planner {
    /// A beacon counts for nothing once the enemy has it, and double if that takes it from the enemy.
    fn prizes(&self, now: u32, steps: usize, threats: &[[f32; CELLS]]) -> Table {
        let mut prizes = vec![[0.0; CELLS]; steps + 1];
        for (cell, value) in Cell::all().zip(self.timetable.values).filter(|it| it.1 != 0) {
            let (at, ticks) = (cell.index(), self.timetable.ticks_until(cell, now));
            let first_step = ((ticks - PATIENCE + TICKS_A_STEP - 1) / TICKS_A_STEP) as usize;
            if first_step > steps {
                continue;
            }
            let (mut worth, mut share) = (value as f32, 1.0);
            share += threats.iter().map(|of_step| of_step[at]).sum::<f32>();
            for (step, prizes) in prizes.iter_mut().enumerate() {
                let threat = threats.get(step).map_or(0.0, |of_step| of_step[at]);
                if step >= first_step {
                    prizes[at] = worth * (share - threat);
                }
                (worth, share) = (worth * DISCOUNT, share - 2.0 * threat);
            }
        }
        prizes
    }

    /// In one tick it begins a search, goes on with it, or uses it.
    fn think(&mut self, tank: &Tank) {
        let Some(mut search) = self.search.take() else {
            let (start, prizes) = match &self.threats {
                Some(threats) => (tank.position(), self.prizes(tank.tick(), OWN_STEPS, threats)),
                None => (tank.enemy_position(), self.prizes(tank.tick(), ENEMY_STEPS, &[])),
            };
            self.search = Some(Search::new(&self.map, Cell::at(start), prizes));
            return;
        };
        if !search.is_done() {
            search.advance(&self.map, CELLS_A_TICK);
            self.search = Some(search);
        } else if self.threats.take().is_none() {
            self.threats = Some(threats(&search));
        } else if let Some((_, end)) = search.ends().max_by(|a, b| a.0.total_cmp(&b.0)) {
            // The tank has driven on meanwhile, and may have left this route.
            let route = search.route_to(end);
            if route[..2].contains(&tank.cell().index()) {
                self.route = route;
            }
        }
    }

    fn next_cell(&mut self, here: Cell, now: u32) -> Option<Cell> {
        self.route.drain(..self.route.iter().position(|&at| at == here.index())?);
        let stays = self.route.iter().take_while(|&&at| at == here.index()).count();
        let patience = PATIENCE + (stays as i32 - 1) * TICKS_A_STEP;
        let is_due = self.timetable.ticks_until(here, now) <= patience;
        if is_due && self.timetable.values[here.index()] > 0 {
            return Some(here);
        }
        Cell::all().nth(*self.route.get(stays)?)
    }
}

fn threats(enemy: &Search) -> Table {
    let weight = |worth: f32| worth.max(0.1).powi(SURENESS);
    let all: f32 = enemy.ends().map(|end| weight(end.0)).sum();
    let chances = enemy.ends().map(|(worth, end)| (weight(worth) / all, end));
    let mut threats = vec![[0.0; CELLS]; enemy.prizes.len()];
    for (chance, end) in chances.filter(|it| it.0 > 0.02) {
        let mut is_taken = [false; CELLS];
        for (step, at) in enemy.route_to(end).into_iter().enumerate() {
            if enemy.prizes[step][at] > 0.0 && !std::mem::replace(&mut is_taken[at], true) {
                threats[step][at] += chance;
            }
        }
    }
    threats
}

impl TankBot for Planner {
    fn maneuver(&mut self, tank: &mut Tank) {
        self.timetable.update(tank);
        if tank.tick() == 1 {
            self.walls = tank.walls();
            self.map = Map::of(tank, &self.walls);
            self.threats = Some(Table::new());
        } else {
            self.think(tank);
        }
        if let Some(next) = self.next_cell(tank.cell(), tank.tick()) {
            tank.drive(self.walls.direction_to(tank.position(), next.center()));
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Planner);

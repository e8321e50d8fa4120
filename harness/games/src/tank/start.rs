//! What a seed gives a match before its first tick.

use super::{CELLS, Cell, Map, StartGuns, TURN_DEGREES, Tank, TankRules, X_BOUNDS, Y_BOUNDS};
use crate::{Rng, Seed, Stream};

const START_DISTANCE: i32 = 250;
const START_GUN: i32 = 90;

pub(super) fn draw(rules: &TankRules, seed: &Seed) -> ([Tank; 2], Map) {
    let mut setup = seed.rng(Stream::Setup);
    let (places, map) = if rules.has_map() {
        on_a_map(rules, &mut seed.rng(Stream::Map))
    } else {
        (in_the_open(&mut setup), Map::default())
    };
    let mut gun = || match rules.start_guns {
        StartGuns::Right => START_GUN,
        StartGuns::Random => TURN_DEGREES * setup.between(0, 360 / TURN_DEGREES - 1),
    };
    (places.map(|[x, y]| Tank { x, y, gun: gun() }), map)
}

fn in_the_open(rng: &mut Rng) -> [[i32; 2]; 2] {
    loop {
        let places = [(); 2]
            .map(|()| [X_BOUNDS, Y_BOUNDS].map(|axis| rng.between(*axis.start(), *axis.end())));
        if are_far_apart(places) {
            return places;
        }
    }
}

fn on_a_map(rules: &TankRules, rng: &mut Rng) -> ([[i32; 2]; 2], Map) {
    loop {
        let cells = [(); 2].map(|()| Cell::all()[rng.below(CELLS as u64) as usize]);
        let places = cells.map(Cell::centre);
        if are_far_apart(places) {
            return (places, Map::draw(rules, cells, rng));
        }
    }
}

fn are_far_apart([black, blue]: [[i32; 2]; 2]) -> bool {
    (black[0] - blue[0]).pow(2) + (black[1] - blue[1]).pow(2) >= START_DISTANCE.pow(2)
}

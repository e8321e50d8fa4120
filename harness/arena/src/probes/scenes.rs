//! The script of a tank's probe: where both tanks are put, and what the enemy does.

use tank_games::tank::{
    Cell, Cells, Duel, FIELD_HEIGHT, FIELD_WIDTH, SINE, TURN_DEGREES, Tank, Turn, X_BOUNDS,
    Y_BOUNDS,
};
use tank_games::{Rng, Seed, Stream, TankRules};

pub(super) const SCENE_TICKS: u32 = 8;

/// A few ticks, in all of which the enemy does the same.
pub(super) struct Scene {
    /// What the duel is set to first. Without it, the duel goes on from the last scene.
    pub staged: Option<Duel>,
    pub enemy: Course,
}

#[derive(Clone, Copy)]
pub(super) struct Course {
    /// 4 is no move.
    direction: i32,
    rotation: i32,
}

impl Course {
    fn draw(rng: &mut Rng) -> Self {
        Course { direction: rng.between(0, 4), rotation: rng.between(-1, 1) }
    }

    pub(super) fn turn(self, duel: &Duel, seat: usize) -> Turn {
        let mut turn = duel.turn(seat);
        turn.drive(self.direction);
        turn.rotate_turret(self.rotation);
        turn.fire();
        turn
    }
}

/// Scores, beacons and reloading come from a duel that no bot plays in, so all bots see the same.
pub(super) fn draw(rules: &TankRules, seed: &Seed, count: usize, is_staged: bool) -> Vec<Scene> {
    let (mut duel, mut rng) = (Duel::new(rules, seed), seed.series(0).rng(Stream::Setup));
    let scene = |number| {
        if number > 0 {
            duel.place(tanks(&mut rng, rules, duel.map().wall_set()));
        }
        let (staged, enemy) = (is_staged.then(|| duel.clone()), Course::draw(&mut rng));
        for _ in 0..SCENE_TICKS {
            let turns = [0, 1].map(|seat| enemy.turn(&duel, seat));
            duel.end_tick(turns.each_ref());
        }
        Scene { staged, enemy }
    };
    (0..count).map(scene).collect()
}

/// Bots differ most where a gun is nearly aimed, so half of the guns are.
fn tanks(rng: &mut Rng, rules: &TankRules, walls: Cells) -> [Tank; 2] {
    let places = [(); 2].map(|()| if rules.has_map() { on_a_map(rng, walls) } else { open(rng) });
    [0, 1].map(|seat| {
        let steps = if rng.chance(50.0) { 10 } else { 90 };
        let off_aim = TURN_DEGREES * rng.between(-steps, steps);
        Tank {
            gun: (aim(places[seat], places[1 - seat]) + off_aim).rem_euclid(360),
            ..places[seat]
        }
    })
}

/// Many bots have a rule for the edges or the middle, so those come up more than by chance.
fn open(rng: &mut Rng) -> Tank {
    let (spread_x, spread_y) = match rng.below(8) {
        0 => (20, 20),
        1 => (FIELD_WIDTH * 3 / 5, FIELD_HEIGHT * 3 / 5),
        _ => (FIELD_WIDTH / 2 - X_BOUNDS.start(), FIELD_HEIGHT / 2 - Y_BOUNDS.start()),
    };
    let x = FIELD_WIDTH / 2 + rng.between(-spread_x, spread_x);
    let y = FIELD_HEIGHT / 2 + rng.between(-spread_y, spread_y);
    Tank {
        x: x.clamp(*X_BOUNDS.start(), *X_BOUNDS.end()),
        y: y.clamp(*Y_BOUNDS.start(), *Y_BOUNDS.end()),
        gun: 0,
    }
}

/// A few moves from the middle of a free cell.
fn on_a_map(rng: &mut Rng, walls: Cells) -> Tank {
    let free = Vec::from_iter(Cell::all().into_iter().filter(|&cell| !walls.contains(cell)));
    let [x, y] = free[rng.below(free.len() as u64) as usize].centre();
    let direction = rng.below(4) as u8;
    (0..rng.below(7)).fold(Tank { x, y, gun: 0 }, |tank, _| tank.moved(direction, walls))
}

fn aim(from: Tank, at: Tank) -> i32 {
    let along =
        |&gun: &usize| SINE[gun] * (at.x - from.x) + SINE[(gun + 90) % 360] * (at.y - from.y);
    (0..360).step_by(TURN_DEGREES as usize).max_by_key(along).unwrap_or_default() as i32
}

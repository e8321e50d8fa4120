//! A firing range for unit tests.

use std::cell::RefCell;

use super::{Direction, Point, Pose, Rotation, Tank, TankBot};
use crate::beacons::practice::Ground;
use crate::host::{refuel, stop, until_stopped};

/// Fuel is not counted here, so this many calls end a tick in its place.
const CALLS_PER_TICK: u32 = 10_000;

/// What a bot did in [`practice`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Practice {
    /// Where it stood and pointed at the end.
    pub pose: Pose,
    /// The ticks in which it fired with the enemy in sight.
    pub shots: Vec<u32>,
    /// What it scored in [`practice_on`](crate::beacons::practice_on).
    pub score: i32,
}

/// Plays `bot` from `start` for `ticks` ticks, under `cargo test`.
///
/// The bot has the black seat. The enemy stands still, never fires and cannot be destroyed.
/// Moves, sight and waiting follow the real rules. Fuel is not counted, but each call of
/// `fuel_left` takes a hundredth of a tick's. This function does not exist in a `.wasm` build, so
/// call it only from tests.
///
/// ```
/// use tank_sdk::tank::*;
///
/// struct Spinner;
///
/// impl TankBot for Spinner {
///     fn maneuver(&mut self, tank: &mut Tank) {
///         tank.rotate_turret(Rotation::Left);
///         tank.fire();
///     }
/// }
///
/// let (start, enemy) = (Pose::new(100, 300, 90), Pose::new(100, 100, 90));
/// let result = practice(&mut Spinner, start, enemy, 45);
/// assert_eq!(result.pose.gun_angle, 180);
/// assert_eq!(result.shots, [44, 45]);
/// ```
pub fn practice(bot: &mut impl TankBot, start: Pose, enemy: Pose, ticks: u32) -> Practice {
    play(Ground::default(), bot, start, enemy, ticks)
}

pub(crate) fn play(
    ground: Ground,
    bot: &mut impl TankBot,
    start: Pose,
    enemy: Pose,
    ticks: u32,
) -> Practice {
    let result = Practice { pose: start, ..Practice::default() };
    FIELD.set(Field { ground, result, enemy, last_tick: ticks, ..Field::default() });
    until_stopped(|| loop {
        FIELD.with_borrow_mut(|field| {
            if !std::mem::take(&mut field.idle_since_wait) {
                field.next_tick();
            }
        });
        bot.maneuver(&mut Tank::new());
    });
    FIELD.take().result
}

thread_local!(static FIELD: RefCell<Field> = RefCell::default());

#[derive(Clone, Copy)]
enum Action {
    Move,
    Rotate,
    Fire,
}

#[derive(Default)]
pub(crate) struct Field {
    pub ground: Ground,
    result: Practice,
    enemy: Pose,
    pub tick: u32,
    last_tick: u32,
    used: [bool; 3],
    calls: u32,
    /// A `maneuver` that returns in this state is called again within the tick.
    idle_since_wait: bool,
}

impl Field {
    pub fn reloading(&self) -> u32 {
        let loaded_at = |shot: &u32| shot + self.ground.map.reload_ticks + 1;
        self.result.shots.last().map_or(0, loaded_at).saturating_sub(self.tick)
    }

    fn next_tick(&mut self) {
        if self.tick > 0 {
            let tanks = [self.result.pose.position, self.enemy.position];
            self.ground.end_tick(self.tick, tanks, self.used[Action::Fire as usize]);
            self.result.score = self.ground.scores[0];
        }
        if self.tick == self.last_tick {
            stop();
        }
        self.tick += 1;
        self.used = [false; 3];
        self.calls = 0;
        refuel(100_000);
    }

    fn take(&mut self, action: Action) {
        if self.used[action as usize] {
            self.next_tick();
        }
        self.used[action as usize] = true;
        self.idle_since_wait = false;
    }
}

pub(crate) fn call<T>(import: impl FnOnce(&mut Field) -> T) -> T {
    FIELD.with_borrow_mut(|field| {
        field.calls += 1;
        if field.calls > CALLS_PER_TICK {
            field.next_tick();
        }
        import(field)
    })
}

/// The imports of `tank_v1`.
pub(crate) mod host {
    use super::{call, Action, Direction, Point, Pose, Rotation};

    const OWN: i32 = 0;
    const ENEMY: i32 = 1;

    fn pose(seat: i32) -> Pose {
        call(|field| if seat == OWN { field.result.pose } else { field.enemy })
    }

    pub fn id() -> i32 {
        OWN
    }

    pub fn max_ticks() -> u32 {
        call(|field| field.last_tick)
    }

    pub fn xcord() -> i32 {
        target_xpos(OWN)
    }

    pub fn ycord() -> i32 {
        target_ypos(OWN)
    }

    pub fn gunposition() -> i32 {
        target_gunposition(OWN)
    }

    pub fn target_xpos(seat: i32) -> i32 {
        pose(seat).position.x
    }

    pub fn target_ypos(seat: i32) -> i32 {
        pose(seat).position.y
    }

    pub fn target_gunposition(seat: i32) -> i32 {
        pose(seat).gun_angle
    }

    pub fn target_destroyed(_seat: i32) -> i32 {
        call(|_| 0)
    }

    pub fn drive(direction: i32) {
        call(|field| {
            field.take(Action::Move);
            let position = &mut field.result.pose.position;
            *position = field.ground.map.walls.moved(*position, Direction::ALL[direction as usize]);
        });
    }

    pub fn rotate_turret(rotation: i32) {
        let rotation = if rotation > 0 { Rotation::Left } else { Rotation::Right };
        call(|field| {
            field.take(Action::Rotate);
            field.result.pose = field.result.pose.rotated(rotation);
        });
    }

    pub fn fire() {
        if target_insight() != 0 {
            call(|field| {
                if field.ground.map.reload_ticks == 0 || field.reloading() == 0 {
                    field.take(Action::Fire);
                    field.result.shots.push(field.tick);
                }
            });
        }
    }

    pub fn inrange(seat: i32) -> i32 {
        pose(OWN).in_range(pose(seat).position).into()
    }

    pub fn insight(seat: i32) -> i32 {
        let (own, target) = (pose(OWN), pose(seat).position);
        (super::FIELD.with_borrow(|field| field.ground.map.walls.sees(own, target)) && seat != OWN)
            .into()
    }

    pub fn target_insight() -> i32 {
        insight(ENEMY)
    }

    pub fn distance_to(x: i32, y: i32) -> f64 {
        pose(OWN).position.distance_to(Point::new(x, y))
    }

    pub fn gunslope() -> f64 {
        let (sine, cosine) = pose(OWN).gun_vector();
        cosine / sine
    }

    pub fn tick() -> u32 {
        call(|field| field.tick)
    }

    pub fn wait() {
        call(|field| {
            field.next_tick();
            field.idle_since_wait = true;
        });
    }

    pub fn draw_line(_x1: i32, _y1: i32, _x2: i32, _y2: i32, _color: u32) {}

    pub fn draw_circle(_x: i32, _y: i32, _radius: i32, _color: u32) {}

    pub fn draw_label(_x: i32, _y: i32, _text: &str, _color: u32) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    impl TankBot for fn(&mut Tank) {
        fn maneuver(&mut self, tank: &mut Tank) {
            self(tank);
        }
    }

    fn ten_ticks(mut bot: fn(&mut Tank)) -> Practice {
        practice(&mut bot, Pose::new(100, 100, 90), Pose::new(320, 100, 0), 10)
    }

    #[test]
    fn every_style_drives_at_full_speed() {
        let styles: [fn(&mut Tank); 3] = [
            |tank| tank.drive(Direction::East),
            |tank| loop {
                tank.drive(Direction::East);
            },
            |tank| {
                tank.drive(Direction::East);
                tank.wait();
            },
        ];
        for style in styles {
            assert_eq!(ten_ticks(style).pose, Pose::new(140, 100, 90));
        }
    }

    #[test]
    fn shots_need_sight_and_take_a_tick_each() {
        let result = ten_ticks(|tank| {
            tank.drive(Direction::East);
            tank.fire();
            tank.fire();
        });
        assert_eq!(result.shots, [5, 6, 7, 8, 9, 10]);
        assert_eq!(result.pose.position.x, 128);
    }

    #[test]
    fn a_bot_that_only_watches_still_ends() {
        assert!(ten_ticks(|tank| while !tank.enemy_in_sight() {}).shots.is_empty());
    }

    #[test]
    #[should_panic(expected = "in tick 1")]
    fn a_panic_fails_the_test() {
        ten_ticks(|tank| panic!("in tick {}", tank.tick()));
    }
}

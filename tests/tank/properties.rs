//! What holds for every sequence of calls.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tank_games::tank::{Duel, ShotResult, Tank};
use tank_games::{Play, Replay, Seed, TankRules};

use super::{duel, frames, rules};
use crate::support::{arena, tank, tank_module};

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(215), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
pub(super) enum Call {
    Move(i32),
    Rotate(i32),
    Fire,
    Wait,
    Chase,
    Burn(u32),
}

fn call() -> impl Strategy<Value = Call> {
    let value = || prop_oneof![9 => -1..4, 1 => any::<i32>()];
    prop_oneof![
        2 => value().prop_map(Call::Move),
        4 => value().prop_map(Call::Rotate),
        4 => Just(Call::Fire),
        4 => Just(Call::Chase),
        1 => Just(Call::Wait),
        1 => (1..25_000u32).prop_map(Call::Burn),
    ]
}

pub(super) fn program() -> impl Strategy<Value = Vec<Call>> {
    prop::collection::vec(call(), 0..12)
}

const HELPERS: &str = r#"
    (func $burn (param i32) (loop $more (br_if $more (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))
    (func $chase (param $t i32)
      (call $move (if (result i32) (i32.and (call $tick) (i32.const 2))
        (then (select (i32.const 1) (i32.const 3) (i32.gt_s (call $target_xpos (local.get $t)) (call $xcord))))
        (else (select (i32.const 2) (i32.const 0) (i32.gt_s (call $target_ypos (local.get $t)) (call $ycord)))))))"#;

fn code(call: &Call) -> String {
    match call {
        Call::Move(direction) => format!("(call $move (i32.const {direction}))"),
        Call::Rotate(rotation) => format!("(call $rotateTurret (i32.const {rotation}))"),
        Call::Fire => "(call $fire)".into(),
        Call::Wait => "(call $wait)".into(),
        Call::Chase => "(call $chase (i32.sub (i32.const 1) (call $id)))".into(),
        Call::Burn(rounds) => format!("(call $burn (i32.const {rounds}))"),
    }
}

pub(super) fn compile(program: &[Call]) -> Vec<u8> {
    let code: String = program.iter().map(code).collect();
    tank_module(&format!(r#"{HELPERS} (func (export "maneuver") {code})"#))
}

/// The rule of sight again, from the formula and not from the table.
pub(super) fn in_sight(from: Tank, (x, y): (i32, i32)) -> bool {
    let (dx, dy) = (f64::from(x - from.x), f64::from(y - from.y));
    let (sine, cosine) = f64::from(from.gun).to_radians().sin_cos();
    let [sine, cosine] = [sine, cosine].map(|value| (65536.0 * value).round());
    dx * dx + dy * dy <= 40_000.0
        && dx * sine + dy * cosine >= 0.0
        && (dx * cosine - dy * sine).abs() <= 655_360.0
}

fn assert_one_step(before: Tank, after: Tank) {
    assert!(
        (after.x - before.x).abs() + (after.y - before.y).abs() <= 4,
        "{before:?} to {after:?}"
    );
    assert!(
        [0, 2, 358].contains(&(after.gun - before.gun).rem_euclid(360)),
        "{before:?} to {after:?}"
    );
}

#[test]
fn no_sequence_of_calls_breaks_the_rules_and_every_replay_verifies() {
    let arena = arena(rules(400));
    let hits = std::cell::Cell::new(0);
    proptest!(seeded(40), |(black in program(), blue in program(), seed in "[a-z]{4}")| {
        let bots = [compile(&black), compile(&blue)];
        let replay = duel(&arena, bots.clone(), &seed);
        let (Play::Tank(record), frames) = (&replay.play, frames(&replay)) else { panic!() };
        let pose = |tick: u32, seat: usize| {
            let frame = frames[tick as usize].tanks[seat];
            Tank { x: frame.x, y: frame.y, gun: frame.gun }
        };
        for (seat, track) in record.tracks.iter().enumerate() {
            (1..=replay.outcome.ticks).for_each(|tick| assert_one_step(pose(tick - 1, seat), pose(tick, seat)));
            for shot in &track.shots {
                let target = pose(shot.tick - 1, 1 - seat);
                assert_one_step(pose(shot.tick - 1, seat), shot.from);
                assert!(in_sight(shot.from, (target.x, target.y)));
                hits.set(hits.get() + u32::from(shot.result == ShotResult::Hit));
            }
            let has_hit = track.shots.iter().any(|shot| shot.result == ShotResult::Hit);
            assert!(has_hit || replay.outcome.winner != Some(seat));
        }
        let saved = Replay::from_json(&replay.to_json()).unwrap();
        assert_eq!(saved, replay);
        assert_eq!(saved.first_difference(&duel(&arena, bots, &seed)), None);
    });
    assert!(hits.get() >= 10, "only {} matches ended in a hit", hits.get());
}

/// A frame is rebuilt from steps, so this asks the bot itself where the host has put it.
#[test]
fn a_flood_of_calls_moves_a_tank_one_step_a_tick() {
    let flood = tank_module(&format!(
        r#"{} (func (export "maneuver") (loop $more (call $move (i32.const 1)) (call $rotateTurret (i32.const 1))
           (call $say32 (call $tick)) (call $say32 (call $xcord)) (call $say32 (call $gunposition)) (br $more)))"#,
        super::SAY
    ));
    let replay = duel(&arena(rules(20)), [flood, tank("")], "7");
    let start = i64::from(frames(&replay)[0].tanks[0].x);
    let expected: Vec<i64> =
        (1..=20).flat_map(|tick| [tick, start + 4 * tick, 90 + 2 * tick]).collect();
    assert_eq!(super::said(&replay), expected);
}

/// The host runs seat 0 first, which must not show: each bot logs the other's pose after every call.
#[test]
fn neither_bot_sees_what_the_other_does_in_the_same_tick() {
    let watching = |program: &[Call]| {
        let watch = r#"(local.set $t (i32.sub (i32.const 1) (call $id)))
            (call $say32 (i32.add (call $target_gunposition (local.get $t)) (i32.mul (i32.const 1000)
              (i32.add (call $target_ypos (local.get $t)) (i32.mul (i32.const 1000) (call $target_xpos (local.get $t)))))))"#;
        // A tick that ran out of fuel could end in the middle of a look.
        let calls = program.iter().filter(|call| !matches!(call, Call::Burn(_)));
        let code: String = calls.map(|call| format!("{} {watch}", code(call))).collect();
        tank_module(&format!(
            r#"{} {HELPERS} (func (export "maneuver") (local $t i32) {code})"#,
            super::SAY
        ))
    };
    let arena = arena(rules(100));
    let looks_at_a_mover = std::cell::Cell::new([0; 2]);
    proptest!(seeded(20), |(black in program(), blue in program(), seed in "[a-z]{4}")| {
        let replay = duel(&arena, [watching(&black), watching(&blue)], &seed);
        let frames = frames(&replay);
        for line in &replay.log {
            let [before, after] = [line.tick - 1, line.tick].map(|tick| {
                let other = frames[tick as usize].tanks[1 - line.seat];
                (other.x * 1000 + other.y) * 1000 + other.gun
            });
            assert_eq!(line.text, before.to_string(), "seat {}, tick {}", line.seat, line.tick);
            let mut looks = looks_at_a_mover.get();
            looks[line.seat] += u32::from(before != after);
            looks_at_a_mover.set(looks);
        }
    });
    assert!(looks_at_a_mover.get().iter().all(|&looks| looks >= 1_000), "{looks_at_a_mover:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tanks_start_on_the_field_and_far_apart(seed in ".*") {
        let [black, blue] = Duel::new(&TankRules::default(), &Seed::new(seed)).tanks();
        prop_assert!((black.x - blue.x).pow(2) + (black.y - blue.y).pow(2) >= 250 * 250);
        for tank in [black, blue] {
            prop_assert!((15..=485).contains(&tank.x) && (15..=385).contains(&tank.y) && tank.gun == 90);
        }
    }
}

/// The host always runs seat 0 first, so each seat must see the other one tick behind.
#[test]
fn both_seats_see_the_same_age_of_each_other() {
    let watcher = tank_module(&format!(
        r#"{} (func (export "maneuver") (call $rotateTurret (i32.const 1))
           (call $say32 (call $target_gunposition (i32.sub (i32.const 1) (call $id)))))"#,
        super::SAY
    ));
    let replay = duel(&arena(rules(3)), [watcher.clone(), watcher], "7");
    let seen: Vec<&str> = replay.log.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(seen, ["90", "90", "92", "92", "94", "94"]);
}

//! When a tick ends, what a bot sees in it, and how a match ends.

use tank_games::tank::{Shape, ShotResult};
use tank_games::{Ending, Play, Replay};

use super::{SAY, alone, builtin, duel, frames, rules, said};
use crate::support::{arena, tank, tank_module};

const EAST: &str = "(call $move (i32.const 1))";
const LEFT: &str = "(call $rotateTurret (i32.const 1))";

fn talker(code: &str) -> Vec<u8> {
    tank_module(&format!(r#"{SAY} (func (export "maneuver") (local $i i32) {code})"#))
}

/// How far seat 0 went east in each tick.
fn strides(replay: &Replay) -> Vec<i32> {
    frames(replay).windows(2).map(|pair| pair[1].tanks[0].x - pair[0].tanks[0].x).collect()
}

/// Seat 0 walks to the top left corner, where this opponent goes too, and then runs `code` every tick.
fn point_blank(code: &str) -> Vec<u8> {
    talker(&format!(
        "(if (i32.lt_u (call $tick) (i32.const 300))
           (then (call $move (select (i32.const 0) (i32.const 3) (i32.and (call $tick) (i32.const 1)))))
           (else {code}))"
    ))
}

#[test]
fn a_used_action_waits_for_the_next_tick() {
    let replay = alone(
        talker(&format!(
            "{EAST} {LEFT} (call $say32 (call $tick)) {EAST} {EAST} (call $say32 (call $tick))"
        )),
        6,
    );
    assert_eq!(strides(&replay), [4; 6]);
    assert_eq!(said(&replay), [1, 3, 4, 6]);
    assert_eq!(frames(&replay)[6].tanks[0].gun, 94);
}

#[test]
fn move_then_wait_runs_at_full_speed() {
    assert_eq!(strides(&alone(tank(&format!("{EAST} (call $wait)")), 4)), [4; 4]);
    assert_eq!(strides(&alone(tank(&format!("{EAST} (call $wait) (call $fire)")), 4)), [4; 4]);
    assert_eq!(strides(&alone(tank(&format!("(call $wait) {EAST}")), 4)), [0, 4, 0, 4]);
    assert_eq!(
        strides(&alone(tank(&format!("{EAST} (call $wait) (call $wait)")), 4)),
        [4, 0, 4, 0]
    );
}

#[test]
fn other_values_and_blind_shots_use_nothing() {
    let idle = "(call $move (i32.const 4)) (call $move (i32.const -1)) (call $move (i32.const 257))
        (call $rotateTurret (i32.const 0)) (call $rotateTurret (i32.const 255)) (call $fire) (call $fire)";
    let replay = alone(tank(&format!("{idle} {EAST} {LEFT} {idle}")), 3);
    assert_eq!(strides(&replay), [4; 3]);
    assert_eq!(frames(&replay)[3].tanks[0].gun, 96);
}

#[test]
fn walls_stop_a_tank_and_the_gun_wraps() {
    let replay = alone(tank("(call $move (i32.const 3)) (call $rotateTurret (i32.const -1))"), 46);
    let last = frames(&replay)[46].tanks[0];
    assert_eq!((last.x, last.gun), (15, 358));
}

#[test]
fn a_tank_sees_itself_at_once_and_the_other_as_the_tick_began() {
    let watcher = talker(&format!(
        "{EAST} (call $say32 (call $xcord)) (call $say32 (call $target_xpos (i32.const 1)))
         (call $say32 (call $target_xpos (i32.const 0)))
         (call $say32 (call $inrange (i32.const 1))) (call $say32 (call $insight (i32.const 1)))"
    ));
    let replay = duel(&arena(rules(1)), [tank(EAST), watcher], "7");
    let [black, blue] = frames(&replay)[0].tanks.map(|tank| tank.x);
    let seen: Vec<i32> = replay.log.iter().map(|line| line.text.parse().unwrap()).collect();
    assert_eq!(seen, [blue + 4, blue + 4, black, 1, 0]);
}

#[test]
fn an_overrun_goes_on_from_the_same_place() {
    let count_to_50_000 = "(loop $more (br_if $more (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 50000))))";
    let replay = alone(talker(&format!("{count_to_50_000} {EAST}")), 8);
    assert_eq!(strides(&replay), [0, 0, 0, 4, 0, 0, 0, 4]);
    assert_eq!(replay.outcome.overruns, [6, 0]);
    assert_eq!(replay.outcome.faults, []);
}

#[test]
fn a_bulk_fill_is_paid_back_by_sitting_out() {
    let fill = "(drop (memory.grow (i32.const 63))) (memory.fill (i32.const 0) (i32.const 1) (i32.const 4000000))";
    let replay = alone(tank(&format!("{fill} {EAST}")), 6);
    assert_eq!(strides(&replay), [0, 0, 0, 0, 0, 4]);
    assert_eq!(replay.outcome.overruns[0], 5);
}

#[test]
fn straight_line_code_cannot_act_on_credit() {
    let replay = alone(tank(&format!("{} {EAST}", "nop ".repeat(250_000))), 3);
    assert_eq!(strides(&replay), [0, 0, 4]);
}

#[test]
fn start_up_can_ask_but_not_act() {
    let wasm = tank_module(&format!(
        r#"{SAY} (start $first) (func $first (call $say32 (i32.const -1)))
        (func (export "_initialize") {EAST} {EAST} (call $wait) (call $say32 (call $tick)) (call $say32 (call $xcord)))
        (func (export "_start") unreachable) (func (export "maneuver"))"#
    ));
    let replay = alone(wasm, 1);
    assert_eq!(said(&replay), [-1, 0, frames(&replay)[0].tanks[0].x.into()]);
    assert_eq!(strides(&replay), [0]);
}

#[test]
fn a_fault_loses_unless_both_are_lost_together() {
    let arena = arena(rules(400));
    let at = |tick: u32| {
        tank(&format!("(if (i32.eq (call $tick) (i32.const {tick})) (then unreachable))"))
    };
    let before_play =
        || tank_module(r#"(func $trap (export "maneuver") unreachable) (start $trap)"#);
    let result = |bots| {
        let outcome = duel(&arena, bots, "7").outcome;
        assert_eq!(outcome.ending, Ending::Fault);
        (
            outcome.winner,
            outcome.ticks,
            outcome.faults.iter().map(|fault| (fault.seat, fault.tick)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(result([at(3), at(4)]), (Some(1), 3, vec![(0, 3)]));
    assert_eq!(result([at(3), at(3)]), (None, 3, vec![(0, 3), (1, 3)]));
    assert_eq!(result([at(1), before_play()]), (Some(0), 0, vec![(1, 0)]));
    assert_eq!(result([before_play(), before_play()]), (None, 0, vec![(0, 0), (1, 0)]));
}

#[test]
fn hits_take_effect_when_the_tick_ends() {
    let mut sure = rules(400);
    (sure.tank.slow_percent, sure.tank.glance_percent) = (0.0, 0.0);
    let arena = arena(sure);
    let result = |black, blue| {
        let outcome = duel(&arena, [point_blank(black), point_blank(blue)], "7").outcome;
        (outcome.winner, outcome.ending, outcome.ticks)
    };
    assert_eq!(result("", "(call $fire)"), (Some(1), Ending::Shot, 300));
    assert_eq!(result("(call $fire)", "(call $fire)"), (None, Ending::BothShot, 300));
    assert_eq!(result("(call $fire) unreachable", ""), (None, Ending::Fault, 300));
    assert_eq!(result("", ""), (None, Ending::OutOfTime, 400));
}

#[test]
fn a_shot_that_waited_checks_sight_again() {
    let mut slow = rules(303);
    slow.tank.slow_percent = 100.0;
    let shooter = point_blank(
        "(loop $more (call $fire) (br_if $more (call $target_insight))) (call $say32 (call $tick))",
    );
    let replay = duel(&arena(slow), [shooter, point_blank("(call $move (i32.const 2))")], "7");
    let shots: Vec<_> = frames(&replay)[300..].iter().map(|frame| frame.tanks[0].shot).collect();
    assert_eq!(
        shots,
        [Some(ShotResult::Slow), Some(ShotResult::Slow), Some(ShotResult::Slow), None]
    );
    assert_eq!(said(&replay), [303]);
}

#[test]
fn drawing_random_numbers_changes_nothing_else() {
    let arena = arena(rules(2_000));
    let spin = format!("{LEFT} (call $fire)");
    for seed in ["a", "b", "c"] {
        let [plain, drawing] = [spin.clone(), format!("(drop (call $random)) {spin}")]
            .map(|code| frames(&duel(&arena, [tank(&code), builtin("random")], seed)));
        let poses = |frames: Vec<tank_games::tank::Frame>| -> Vec<_> {
            frames
                .iter()
                .map(|frame| frame.tanks.map(|tank| (tank.x, tank.y, tank.gun, tank.shot)))
                .collect()
        };
        assert_eq!(poses(plain), poses(drawing));
    }
}

#[test]
fn drawings_are_kept_up_to_their_caps() {
    let replay = alone(
        talker(
            "(call $draw_label (i32.const 70000) (i32.const 2) (i32.const 0) (i32.const 100) (i32.const -1))
             (loop $more (call $draw_circle (i32.const 1) (i32.const 2) (i32.const 3) (i32.const 255))
               (br_if $more (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 100))))",
        ),
        400,
    );
    let Play::Tank(record) = &replay.play else { panic!() };
    let drawings = &record.tracks[0].drawings;
    assert_eq!(
        (&drawings[0].shape, drawings[0].color),
        (&Shape::Label(9_999, 2, "\0".repeat(64)), 0xFF_FFFF)
    );
    assert_eq!(drawings.iter().filter(|drawing| drawing.tick == 1).count(), 64);
    assert_eq!(drawings.last().unwrap().tick, 256 * 1024 / (64 * 16 + 64) + 1);
    assert_eq!(record.tracks[0].drawings_cut_at, Some(1));
}

#[test]
fn fuel_left_counts_down_within_a_tick_and_lets_a_search_stop_in_time() {
    let search =
        "(loop (br_if 0 (i64.gt_s (call $fuel_left) (i64.const 500)))) (call $move (i32.const 1))";
    let outcome = alone(tank(search), 20).outcome;
    assert_eq!(outcome.overruns[0], 0);
    assert!((99_500..99_540).contains(&(outcome.fuel[0] / 20)), "{outcome:?}");
}

//! The beacons rules as a bot meets them, through the imports.

use tank_games::tank::{Cell, Duel, Map, StartGuns};
use tank_games::{Ending, Play, Replay, Rules, Seed};

use super::{SAY, alone, beacons_rules, builtin, duel, frames, rules, said};
use crate::support::{arena, tank, tank_module};

const OTHER: &str = "(i32.eqz (call $id))";

fn saying(code: &str) -> Vec<u8> {
    tank_module(&format!(r#"{SAY} (func (export "maneuver") (local $n i32) {code})"#))
}

/// Drives to the middle of the cell (4, 3), and stays within two pixels of it.
const TO_THE_MIDDLE: &str = "
    (if (i32.gt_u (i32.sub (call $xcord) (i32.const 223)) (i32.const 4))
      (then (call $move (select (i32.const 1) (i32.const 3) (i32.lt_s (call $xcord) (i32.const 225)))))
      (else (if (i32.gt_u (i32.sub (call $ycord) (i32.const 173)) (i32.const 4))
        (then (call $move (select (i32.const 2) (i32.const 0) (i32.lt_s (call $ycord) (i32.const 175))))))))";

/// No walls, so that tanks can meet.
fn open_field(beacons: u32) -> Rules {
    let mut rules = beacons_rules(400);
    (rules.tank.walls, rules.tank.beacons, rules.tank.beacon_ticks) = (0, beacons, 50);
    rules
}

fn map_of(replay: &Replay) -> &Map {
    let Play::Tank(record) = &replay.play else { panic!("not a duel") };
    &record.map
}

fn shot_ticks(replay: &Replay) -> Vec<u32> {
    frames(replay)
        .iter()
        .filter(|frame| frame.tanks[0].shot.is_some())
        .map(|frame| frame.tick)
        .collect()
}

#[test]
fn wall_and_beacon_answer_for_every_cell_and_beyond_the_grid() {
    let cell = "(i32.sub (i32.rem_u (local.get $n) (i32.const 12)) (i32.const 1))
                (i32.sub (i32.div_u (local.get $n) (i32.const 12)) (i32.const 1))";
    let surveyor = saying(&format!(
        "(loop $next (call $say32 (call $wall {cell})) (call $say32 (call $beacon {cell}))
           (br_if $next (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 120))))
         (call $say32 (call $wall (i32.const 0x7fffffff) (i32.const 0x80000000)))
         (call $say32 (call $beacon (i32.const 0x80000000) (i32.const 0x7fffffff)))"
    ));
    let mut negative = beacons_rules(1);
    negative.tank.beacon_min = -9;
    for rules in [negative, rules(1)] {
        let replay = duel(&arena(rules), [surveyor.clone(), tank("")], "7");
        let map = map_of(&replay);
        let answers = |cell: Option<Cell>| {
            let beacon = map.beacons.iter().find(|beacon| Some(beacon.cell) == cell);
            let is_wall = cell.is_none_or(|cell| map.walls.contains(&cell));
            [i64::from(is_wall), beacon.map_or(0, |beacon| beacon.value.into())]
        };
        let cells = (0..120).map(|n| Cell::new(n % 12 - 1, n / 12 - 1)).chain([None]);
        assert_eq!(said(&replay), Vec::from_iter(cells.flat_map(answers)));
    }
}

#[test]
fn a_beacon_returns_on_time_and_two_tanks_on_it_both_score() {
    let rules = open_field(50);
    let value_in = |seed: &String| {
        let duel = Duel::new(&rules.tank, &Seed::new(seed));
        duel.map()
            .beacons
            .iter()
            .find(|beacon| beacon.cell.column_and_row() == [4, 3])
            .map(|beacon| beacon.value)
    };
    let (seed, value) = (0..)
        .map(|n| format!("{n}"))
        .find_map(|seed| Some((seed.clone(), value_in(&seed)?)))
        .unwrap();
    let camper = saying(&format!(
        "{TO_THE_MIDDLE} (call $say32 (call $score (call $id))) (call $say32 (call $score {OTHER}))"
    ));
    let replay = duel(&arena(rules), [camper.clone(), camper], &seed);
    let frames = frames(&replay);
    // By tick 200 both have long been there.
    let gains = frames[200..].windows(2).filter_map(|pair| {
        let gain = [0, 1]
            .map(|seat| pair[1].tanks[seat].score.unwrap() - pair[0].tanks[seat].score.unwrap());
        (gain != [0, 0]).then_some((pair[1].tick, gain))
    });
    let gains = Vec::from_iter(gains);
    assert_eq!(gains, [0, 50, 100, 150].map(|later| (gains[0].0 + later, [value; 2])));
    let as_ticks_began =
        frames[..400].iter().flat_map(|frame| frame.tanks.map(|tank| tank.score.unwrap().into()));
    assert_eq!(said(&replay), Vec::<i64>::from_iter(as_ticks_began));
}

#[test]
fn a_beacon_reads_as_0_from_the_tick_after_it_is_taken_to_the_tick_in_which_it_returns() {
    let watcher = saying("(call $say32 (call $beacon (i32.const 4) (i32.const 3)))");
    let passer = tank(&format!(
        "(if (i32.lt_u (call $score (i32.const 1)) (i32.const 1000)) (then
           (if (call $beacon (i32.const 4) (i32.const 3)) (then {TO_THE_MIDDLE}) (else (call $move (i32.const 0))))))"
    ));
    let (arena, cell) = (arena(open_field(50)), Cell::new(4, 3).unwrap());
    let mut checked = 0;
    for seed in ["1", "2", "3", "4"] {
        let replay = duel(&arena, [watcher.clone(), passer.clone()], seed);
        let takes = |frame: &&tank_games::tank::Frame| {
            frame.tanks[1].beacon.is_some_and(|beacon| beacon.cell == cell)
        };
        let Some(taken) = frames(&replay).iter().find(takes).map(|frame| frame.tick as usize)
        else {
            continue;
        };
        // What it said in tick `t` is at `t - 1`.
        let is_there =
            Vec::from_iter(said(&replay)[taken - 1..=taken + 50].iter().map(|&value| value > 0));
        assert_eq!(is_there, [&[true][..], &[false; 50], &[true]].concat(), "seed {seed}");
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_hit_scores_and_the_gun_reloads_without_waiting() {
    let shooter = saying(&format!(
        "{TO_THE_MIDDLE} (if (i32.gt_u (call $tick) (i32.const 200)) (then
           (if (i32.eqz (call $target_insight)) (then (call $rotateTurret (i32.const 1))))
           (call $say32 (call $reloading (i32.const 0))) (call $fire) (call $fire)
           (call $say32 (call $reloading (i32.const 0)))))"
    ));
    let target = saying(&format!("{TO_THE_MIDDLE} (call $say32 (call $reloading (i32.const 0)))"));
    let replay = duel(&arena(open_field(0)), [shooter, target], "7");
    let shots = shot_ticks(&replay);
    assert!(shots.len() >= 3 && shots.windows(2).all(|pair| pair[1] == pair[0] + 51), "{shots:?}");
    let outcome = &replay.outcome;
    assert_eq!(outcome.scores, Some([10 * shots.len() as i32, 0]));
    assert_eq!((outcome.winner, outcome.ending, outcome.ticks), (Some(0), Ending::Points, 400));

    let logged = |seat, tick| {
        let lines = replay.log.iter().filter(|line| (line.seat, line.tick) == (seat, tick));
        Vec::from_iter(lines.map(|line| line.text.as_str())).join(" ")
    };
    let ticks = [0, 1, 50, 51].map(|later| shots[0] + later);
    assert_eq!(ticks.map(|tick| logged(0, tick)), ["0 51", "50 50", "1 1", "0 51"]);
    assert_eq!(ticks.map(|tick| logged(1, tick)), ["0", "50", "1", "0"]);
}

/// Under the classic rules each `fire` waits for the next tick. Here the loop spins until the gun is loaded.
#[test]
fn a_classic_firing_loop_is_not_stuck_while_its_gun_reloads() {
    let shooter = tank(&format!(
        "{TO_THE_MIDDLE} (if (i32.gt_u (call $tick) (i32.const 200)) (then (call $rotateTurret (i32.const 1))
           (loop $again (call $fire) (br_if $again (call $target_insight)))))"
    ));
    let replay = duel(&arena(open_field(0)), [shooter, tank(TO_THE_MIDDLE)], "7");
    assert_eq!(replay.outcome.faults, []);
    assert!(shot_ticks(&replay).len() >= 3 && replay.outcome.overruns[0] >= 100);
}

#[test]
fn a_fault_or_a_killing_hit_decides_whatever_the_scores() {
    let quitter = tank("(if (i32.eq (call $tick) (i32.const 400)) (then unreachable))
                        (call $move (i32.and (i32.shr_u (call $tick) (i32.const 5)) (i32.const 3)))");
    let outcome = duel(&arena(open_field(50)), [quitter, tank("")], "7").outcome;
    assert!(outcome.scores.unwrap()[0] > 0);
    assert_eq!((outcome.winner, outcome.ending), (Some(1), Ending::Fault));

    let mut deadly = open_field(50);
    deadly.tank.hit_score = 0;
    let outcome = duel(&arena(deadly), [builtin("hunter"), tank(TO_THE_MIDDLE)], "7").outcome;
    assert_eq!((outcome.winner, outcome.ending), (Some(0), Ending::Shot));
}

#[test]
fn equal_scores_draw() {
    let outcome = duel(&arena(beacons_rules(1_000)), [tank(""), tank("")], "7").outcome;
    assert_eq!(
        (outcome.winner, outcome.ending, outcome.scores),
        (None, Ending::Points, Some([0, 0]))
    );
}

#[test]
fn under_the_classic_rules_nothing_scores_or_reloads_and_a_bad_id_is_a_fault() {
    let asker = saying(&format!(
        "(call $say32 (call $score {OTHER})) (call $say32 (call $reloading {OTHER}))"
    ));
    assert_eq!(said(&alone(asker, 1)), [0, 0]);
    for import in ["score", "reloading"] {
        let replay = alone(tank(&format!("(drop (call ${import} (i32.const 2)))")), 1);
        assert!(replay.outcome.faults[0].message.starts_with("bad id"), "{import}");
    }
}

#[test]
fn random_guns_leave_the_classic_places_as_they_were() {
    let mut random = Rules::default().tank;
    random.start_guns = StartGuns::Random;
    let mut angles = std::collections::BTreeSet::new();
    for seed in (0..1_000).map(|number| Seed::new("guns").series(number)) {
        let [classic, turned] =
            [&Rules::default().tank, &random].map(|rules| Duel::new(rules, &seed).tanks());
        assert_eq!(classic.map(|tank| (tank.x, tank.y)), turned.map(|tank| (tank.x, tank.y)));
        angles.extend(turned.map(|tank| tank.gun));
    }
    assert_eq!(angles, (0..360).step_by(2).collect());
}

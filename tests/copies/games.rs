//! The other games and rules, and bots that do not play properly.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tank_arena::Probes;
use tank_core::copies::Comparer;
use tank_core::progress::Progress;
use tank_games::{Game, Rules};

use super::{Builder, Scratch, edited, flags, hand_in, made_up, needs_clang, repo};
use crate::support::{arena, tank, tank_module};

/// Makes the starter a bot of its own by the first edit, and a changed copy of that by the second.
fn copies_are_found(starter: &str, options: &str, own: [&str; 2], change: [&str; 2]) {
    let (scratch, [fast, slow]) = (Scratch::new(), [true, false].map(Builder::new));
    let starter = made_up::source(&repo(&format!("harness/src/project/templates/c/{starter}.c")));
    let original = edited(&starter, own[0], own[1]);
    hand_in(&scratch, &slow, "class/lazy", &starter);
    hand_in(&scratch, &fast, "class/own", &original);
    hand_in(&scratch, &slow, "class/rebuilt", &original);
    hand_in(&scratch, &fast, "class/tweaked", &edited(&original, change[0], change[1]));
    let expected = [
        "example lazy example:starter",
        "same_play own rebuilt",
        "similar_play own rebuilt tweaked",
    ];
    assert_eq!(flags(&scratch, options), expected);
    let shown = scratch.run(&format!("grade class {options} --side-by-side own tweaked"));
    shown.exits(0).says("The rarest agreements").says("Some differences");
}

#[test]
fn under_the_beacons_rules() {
    needs_clang!();
    let by_worth = ["abs(row - here.row);", "abs(row - here.row) + 20 - 2 * beacon(column, row);"];
    copies_are_found("beacons", "--preset beacons", by_worth, ["20 - 2 *", "30 - 3 *"]);
}

#[test]
fn in_snark() {
    needs_clang!();
    let start = ["int x = 0, y = 0;", "int x = 7, y = 2;"];
    copies_are_found("snark", "", start, ["shots_left() > 0", "shots_left() > 1"]);
}

#[test]
fn in_atlas() {
    needs_clang!();
    let long = ["!is_used(place)", "!is_used(place) && place->length % 7 > 3"];
    copies_are_found("atlas", "", long, ["% 7 > 3", "% 7 > 4"]);
}

#[test]
fn bots_that_crash_or_hang_are_not_alike_for_that() {
    let scratch = Scratch::new();
    for (name, code) in [
        ("crash-1", "unreachable"),
        ("crash-2", "(if (i32.gt_u (call $tick) (i32.const 20)) (then unreachable))"),
        ("crash-3", "nop unreachable"),
        ("hang-1", "(loop br 0)"),
        ("hang-2", "(loop nop br 0)"),
    ] {
        scratch.write(&format!("class/{name}.wasm"), tank(code));
    }
    assert_eq!(flags(&scratch, ""), [""; 0]);
    scratch.write("class/twin.wasm", tank("unreachable"));
    assert_eq!(flags(&scratch, ""), ["same_file crash-1 twin"]);
    scratch
        .run("grade class --side-by-side crash-1 example:hunter")
        .exits(0)
        .says("it has stopped");
}

#[test]
fn a_tank_that_hangs_is_probed_no_further() {
    let arena = arena(Rules::default());
    let bot = arena.load("bot", tank("(call $move (i32.const 1)) (loop br 0)")).unwrap();
    let probes = Probes::new(&arena, Game::Tank);
    let answers = probes.put_to(&bot).unwrap();
    let scenes = answers.iter().flatten().count() / probes.aspects().len();
    assert_eq!(scenes, 6 * probes.matches(), "50 ticks are six scenes");
}

#[test]
fn a_build_that_overruns_still_plays_like_the_fast_one() {
    let after_work = |rounds: u32| {
        tank_module(&format!(
            r#"(func (export "maneuver") (local $left i32) (local.set $left (i32.const {rounds}))
            (loop (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
            (call $move (i32.rem_u (call $xcord) (i32.const 4))))"#
        ))
    };
    let scratch = Scratch::new();
    scratch.write("class/fast.wasm", after_work(1));
    scratch.write("class/slow.wasm", after_work(40_000));
    assert_ne!(scratch.run("match class/slow.wasm --json --seed 1").json()["overruns"][0], 0);
    assert_eq!(flags(&scratch, ""), ["same_play fast slow"]);
}

#[test]
fn a_list_of_bots_is_compared_in_matches_that_grow_with_its_length() {
    struct Count(AtomicU64);
    impl Progress for Count {
        fn advance(&self, units: u64) {
            self.0.fetch_add(units, Relaxed);
        }
    }
    let arena = arena(Rules::default());
    let comparer = Comparer::new(&arena, Game::Tank).unwrap();
    let matches = |size: usize| {
        let code = |at| format!("{}(call $move (i32.const 2))", "nop ".repeat(at));
        let bots = (0..size).map(|at| arena.load(&at.to_string(), tank(&code(at))).unwrap());
        let count = Count(0.into());
        let samples = comparer.sample_all(&Vec::from_iter(bots), &count).unwrap();
        let [group] = &comparer.findings(&Vec::from_iter(&samples), &[])[..] else { panic!() };
        assert_eq!(group.names.len(), size);
        assert_eq!(group.evidence.contains("the obvious solution"), size > 4);
        count.0.into_inner()
    };
    assert_eq!(matches(8), 4 * matches(2));
}

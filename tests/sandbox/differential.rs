//! The fast paths change nothing: a bot plays as it does with none of them.

use std::collections::BTreeSet;

use tank_arena::{Arena, Bot, MatchSpec, Options, sha256_hex};
use tank_games::{Ending, Game, Replay, Rules, Seed};

use super::generator::generate;
use super::slow;
use crate::support::{repo, tank};
use crate::tank::{beacons_rules, builtin, rules};

/// With one thread, each match is sure to get the instances of the last.
pub fn one_thread(rules: Rules) -> Arena {
    let options = Options { jobs: 1, compiler: None, cache: None, ..crate::support::options() };
    Arena::new(&tank_arena::Sandbox::new(options).unwrap(), rules).unwrap()
}

pub struct Twins {
    fast: Bot,
    plain: Bot,
}

impl Twins {
    pub fn load(arena: &Arena, name: &str, wasm: Vec<u8>) -> Self {
        let plain = arena.load_plain(name, wasm.clone()).unwrap();
        Twins { fast: arena.load(name, wasm).unwrap(), plain }
    }
}

/// Plays a series both ways, recorded and not, with the seats swapped in every other match.
pub fn series(arena: &Arena, game: Game, twins: &[&Twins], matches: u64) -> Vec<Replay> {
    let spec = |seed, bots| MatchSpec { game, seed, bots, snark_at: None };
    let seeds: Vec<Seed> = (0..matches).map(|number| Seed::new("twins").series(number)).collect();
    let seated = |pick: fn(&Twins) -> &Bot| {
        let bots: Vec<&Bot> = twins.iter().map(|twins| pick(twins)).collect();
        [bots.clone(), bots.into_iter().rev().collect()]
    };
    let (plain, fast) = (seated(|twins| &twins.plain), seated(|twins| &twins.fast));
    let numbered = || seeds.iter().zip([0, 1].into_iter().cycle());
    let expected: Vec<Replay> =
        numbered().map(|(seed, order)| arena.record(spec(seed, &plain[order])).unwrap()).collect();
    for ((seed, order), expected) in numbered().zip(&expected) {
        let (spec, names) = (spec(seed, &fast[order]), &expected.bots);
        let outcome = arena.in_parallel(|| arena.play(spec)).unwrap();
        assert_eq!(outcome, expected.outcome, "{names:?}, seed {seed}");
        assert_eq!(
            outcome.stalls.longest, expected.outcome.stalls.longest,
            "{names:?}, seed {seed}"
        );
        let replay = arena.in_parallel(|| arena.record(spec)).unwrap();
        assert_eq!(replay.first_difference(expected), None, "{names:?}, seed {seed}");
        assert_eq!(&replay, expected);
    }
    expected
}

/// A pinned hash must not change when the examples are built again.
fn first_released(name: &str) -> Vec<u8> {
    let hash = tank_core::bots::builtins_named(name).next().unwrap().released_hashes().next();
    std::fs::read(repo(&format!("bots/released/{}.bin", hash.unwrap()))).unwrap()
}

/// Each against the one before it, against itself, and against a tank that does nothing.
fn generated_series(numbers: std::ops::Range<u64>, fuel: u64, stuck_ticks: u32) -> Vec<Replay> {
    let mut rules = rules(300);
    (rules.tank.fuel, rules.tank.stuck_ticks) = (fuel, stuck_ticks);
    generated_series_under(rules, numbers)
}

fn generated_series_under(rules: Rules, numbers: std::ops::Range<u64>) -> Vec<Replay> {
    let arena = one_thread(rules);
    let sitter = Twins::load(&arena, "sitter", tank(""));
    let mut last = Twins::load(&arena, "hunter", first_released("hunter"));
    let mut replays = Vec::new();
    for number in numbers {
        let next = Twins::load(&arena, &format!("generated-{number}"), generate(number));
        for opponent in [&last, &next, &sitter] {
            replays.extend(series(&arena, Game::Tank, &[&next, opponent], 4));
        }
        last = next;
    }
    replays
}

#[test]
fn generated_tanks_play_alike() {
    let replays = generated_series(0..100, 5_000, 0);
    let endings: BTreeSet<Ending> = replays.iter().map(|replay| replay.outcome.ending).collect();
    assert!(endings.is_superset(&[Ending::Fault, Ending::Shot, Ending::OutOfTime].into()));

    // Both ways share the counting of fuel, so these are also held to what engine 1 first gave.
    let in_format_1 =
        |replay: &Replay| replay.to_json().replacen("\"version\":3", "\"version\":1", 1);
    let all: String = replays.iter().map(in_format_1).collect();
    assert_eq!(
        sha256_hex(all.as_bytes()),
        "01d9cc66903658f32c4c52eb03b541b77e9e448eb5b10e21ba3f1ea868efabc7"
    );
}

#[test]
fn generated_tanks_play_alike_when_they_overrun_at_every_turn() {
    let replays = generated_series(100..140, 70, 8);
    let mut faults = replays.iter().flat_map(|replay| &replay.outcome.faults);
    assert!(faults.any(|fault| fault.message.starts_with("stuck")));
}

#[test]
fn generated_tanks_play_alike_under_the_beacons_rules() {
    // Without walls a module makes its own moves, so tanks that roam can be in a stalemate.
    for (walls, beacons, numbers) in [(16, 30, 140..155), (0, 50, 155..170), (0, 3, 170..185)] {
        let mut rules = beacons_rules(600);
        let tank = &mut rules.tank;
        (tank.walls, tank.beacons, tank.beacon_ticks, tank.beacon_min) = (walls, beacons, 50, -9);
        tank.fuel = 5_000;
        let replays = generated_series_under(rules, numbers);
        assert!(replays.iter().any(|replay| replay.outcome.scores != Some([0, 0])));
    }
}

#[test]
fn the_example_bots_play_alike() {
    let arena = one_thread(Rules::default());
    for game in Game::ALL {
        let builtins = tank_core::bots::builtins(game).filter(|bot| !bot.is_for_beacons());
        let all: Vec<Twins> =
            builtins.map(|bot| Twins::load(&arena, bot.name, bot.wasm.into())).collect();
        assert!(!all.is_empty());
        for (index, bot) in all.iter().enumerate() {
            match game {
                Game::Snark => drop(series(&arena, game, &[bot], 4)),
                Game::Atlas => drop(series(&arena, game, &[bot, &all[0]], 2)),
                Game::Tank => all[index..]
                    .iter()
                    .for_each(|other| drop(series(&arena, game, &[bot, other], 4))),
            }
        }
    }
}

#[test]
fn the_example_bots_play_alike_under_the_beacons_rules() {
    let arena = one_thread(beacons_rules(400));
    let all = tank_core::bots::builtins(Game::Tank).filter(|bot| bot.is_for_beacons());
    let mut last = Twins::load(&arena, "hunter", builtin("hunter"));
    for bot in all.map(|bot| Twins::load(&arena, bot.name, bot.wasm.into())) {
        series(&arena, Game::Tank, &[&bot, &last], 4);
        last = bot;
    }
}

/// Those that the other tests build are compared by `tank::duel`.
#[test]
fn the_stored_and_the_slow_bots_play_alike() {
    let mut rules = rules(150);
    rules.tank.fuel = 20_000;
    let arena = one_thread(rules);
    let opponents = ["random", "kiter"].map(|name| Twins::load(&arena, name, builtin(name)));
    let mut all: Vec<Twins> =
        slow::all().into_iter().map(|(name, wasm)| Twins::load(&arena, name, wasm)).collect();
    for folder in ["tank", "sdk", "run-1/bots", "submissions-v1"] {
        for file in std::fs::read_dir(repo("tests/fixtures").join(folder)).unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|ending| ending == "wasm") {
                all.push(Twins::load(
                    &arena,
                    &path.to_string_lossy(),
                    std::fs::read(&path).unwrap(),
                ));
            }
        }
    }
    for bot in &all {
        assert!(bot.fast.plays(Game::Tank), "{}", bot.fast.name());
        opponents.iter().for_each(|other| drop(series(&arena, Game::Tank, &[bot, other], 3)));
    }
}

/// Each does nothing that shows for 900 ticks, and then gives up.
#[test]
fn a_match_that_only_seems_to_repeat_is_played_out() {
    let counters = [
        "(call $tick)",
        "(call_indirect (result i32) (i32.const 0))",
        "(global.set $count (i32.add (global.get $count) (i32.const 1))) (global.get $count)",
        "(i32.store (i32.const 1023) (i32.add (i32.load (i32.const 1023)) (i32.const 1))) (i32.load (i32.const 1023))",
        "(memory.grow (i32.const 1))",
        "(table.grow (ref.null func) (i32.const 1))",
        "(i32.trunc_f64_u (f64.div (call $performance.now) (f64.const 20)))",
        // It first asks for the tick in the middle of what looks like a repeat.
        "(call $rotateTurret (i32.const 1)) (if (result i32) (call $gunposition) (then (i32.const 0)) (else (call $tick)))",
    ];
    let arena = one_thread(rules(2_000));
    let sitter = Twins::load(&arena, "sitter", tank(""));
    for counter in counters {
        let body = format!(
            r#"(memory 1) (table 1 funcref) (elem (i32.const 0) $tick) (global $count (mut i32) (i32.const 0))
            (func (export "maneuver") (if (i32.ge_s (block (result i32) {counter}) (i32.const 900)) (then unreachable)))"#
        );
        let bot = Twins::load(&arena, counter, crate::support::module(&["tank_v1", "env"], &body));
        for replay in series(&arena, Game::Tank, &[&bot, &sitter], 2) {
            assert_eq!(replay.outcome.ending, Ending::Fault, "{counter}");
        }
    }
}

#[test]
fn a_module_sees_what_the_host_sees_at_every_angle() {
    let arena = one_thread(rules(1_500));
    // It spins, drifts towards the other tank and past it, and logs when that is in sight.
    let watcher = tank(
        "(call $rotateTurret (i32.const 1))
         (if (i32.eqz (i32.rem_u (call $tick) (i32.const 7))) (then
           (call $move (select (i32.const 1) (i32.const 3) (i32.lt_s (call $xcord) (call $target_xpos (i32.eqz (call $id))))))))
         (if (i32.eq (i32.rem_u (call $tick) (i32.const 7)) (i32.const 3)) (then
           (call $move (select (i32.const 2) (i32.const 0) (i32.lt_s (call $ycord) (call $target_ypos (i32.eqz (call $id))))))))
         (if (call $target_insight) (then (call $log (i32.const 0) (i32.const 0))))",
    );
    let watcher = Twins::load(&arena, "watcher", watcher);
    let replays = series(&arena, Game::Tank, &[&watcher, &watcher], 100);
    assert!(replays.iter().all(|replay| !replay.log.is_empty()));
}

//! What every game must do. A fourth game joins by adding its row to [`examples`].

use serde_json::json;
use tank_admission::abi;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_core::bots::{builtins, load_builtin};
use tank_games::{Ending, Game, Replay, Rules, Seed};

use super::{logged, wat_bot};
use crate::support::{Scratch, arena};

/// A built-in bot that passes grading, and one that does not.
fn examples(game: Game) -> [&'static str; 2] {
    match game {
        Game::Tank => ["hunter", "random"],
        Game::Snark => ["halver", "guesser"],
        Game::Atlas => ["greedy", "forgetful"],
    }
}

#[test]
fn every_game_conforms() {
    let mut rules = Rules::default();
    (rules.tank.fuel, rules.atlas.fuel) = (10_000, 20_000_000);
    let arena = arena(rules);
    for game in Game::ALL {
        println!("{game}");
        let [strong, weak] = examples(game).map(|name| load_builtin(&arena, game, name).unwrap());
        let contest = Contest { arena: &arena, game, strong, weak };
        contest.a_match_is_a_function_of_its_seed();
        contest.a_fault_loses();
        contest.another_game_s_import_is_a_fault();
        contest.each_match_has_a_fresh_instance();
        contest.an_endless_loop_ends_and_does_not_win();
        the_commands_work(game);
    }
}

struct Contest<'a> {
    arena: &'a Arena,
    game: Game,
    strong: Bot,
    weak: Bot,
}

impl Contest<'_> {
    /// Plays on the arena's threads and off them, recorded and not, and checks that all agree.
    fn play(&self, bots: [&Bot; 2], seed: &str) -> Replay {
        let (arena, seed) = (self.arena, Seed::new(seed));
        let bots = &bots[..self.game.seats()];
        let fixture = MatchSpec { game: self.game, seed: &seed, bots, snark_at: None };
        let replay = arena.record(fixture).unwrap();
        assert_eq!(arena.in_parallel(|| arena.record(fixture)).unwrap(), replay);
        assert_eq!(arena.in_parallel(|| arena.play(fixture)).unwrap(), replay.outcome);
        assert_eq!(Replay::from_json(&replay.to_json()).unwrap(), replay);
        replay
    }

    fn bot(&self, code: &str, rest: &str) -> Bot {
        wat_bot(self.arena, self.game, code, rest)
    }

    fn a_match_is_a_function_of_its_seed(&self) {
        let [one, again, other] =
            ["1", "1", "2"].map(|seed| self.play([&self.strong, &self.weak], seed));
        assert_eq!((one.game(), one.outcome.faults.len()), (self.game, 0));
        assert!(one.outcome.ticks > 0 && one.outcome.fuel[0] > 0);
        assert_eq!(one.first_difference(&again), None);
        assert_eq!(one.first_difference(&other), Some(0));
        let by_another = self.play([&self.weak, &self.strong], "1");
        assert!(one.first_difference(&by_another).is_some());
    }

    fn a_fault_loses(&self) {
        let in_play =
            self.bot("(call $panic (i32.const 0) (i32.const 4))", r#"(data (i32.const 0) "oops")"#);
        let in_start_up = self.bot("", r#"(func (export "_initialize") unreachable)"#);
        let other_seat = (self.game.seats() == 2).then_some(1);
        for (bot, tick, message) in [(&in_play, 1, "oops"), (&in_start_up, 0, "unreachable")] {
            let outcome = self.play([bot, &self.weak], "1").outcome;
            assert_eq!((outcome.winner, outcome.ending), (other_seat, Ending::Fault));
            let [fault] = &outcome.faults[..] else { panic!("{outcome:?}") };
            assert!(fault.seat == 0 && fault.tick == tick && fault.message.contains(message));
        }
        let outcome = self.play([&in_start_up; 2], "1").outcome;
        assert_eq!((outcome.winner, outcome.faults.len()), (None, self.game.seats()));
    }

    fn another_game_s_import_is_a_fault(&self) {
        for other in Game::ALL.into_iter().filter(|&other| other != self.game) {
            let is_query = |import: &&abi::Import| {
                import.game() == Some(other)
                    && import.params.is_empty()
                    && !import.results.is_empty()
            };
            let abi::Import { module, name, .. } = abi::IMPORTS.iter().find(is_query).unwrap();
            let code =
                format!(r#"(func (export "{}") (drop (call ${name})))"#, self.game.entry_point());
            let bot = self.arena.load("stray", crate::support::module(&[module], &code)).unwrap();
            let outcome = self.play([&bot, &self.weak], "1").outcome;
            assert!(outcome.faults[0].message.contains("another game"), "{outcome:?}");
        }
    }

    fn each_match_has_a_fresh_instance(&self) {
        let count = "(i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const 1)))
                     (call $log (i32.const 0) (i32.const 1))";
        let counter = self.bot(count, r#"(data (i32.const 0) "0")"#);
        for seed in ["1", "2"] {
            assert_eq!(logged(&self.play([&counter, &self.strong], seed), 0)[0], (1, "1"));
        }
    }

    fn an_endless_loop_ends_and_does_not_win(&self) {
        let outcome = self.play([&self.bot("(loop (br 0))", ""), &self.strong], "1").outcome;
        assert_ne!(outcome.winner, Some(0));
        assert!(outcome.overruns[0] > 0 || outcome.faults[0].message.contains("fuel"));
    }
}

fn the_commands_work(game: Game) {
    let scratch = Scratch::new();
    for (file, name) in ["strong", "weak"].into_iter().zip(examples(game)) {
        let builtin = builtins(game).find(|builtin| builtin.name == name).unwrap();
        scratch.write(&format!("class/{file}.wasm"), builtin.wasm);
    }
    let json = |command: &str| scratch.run(&format!("{command} --json")).exits(0).json();

    let played = json("match class/strong.wasm --seed 1 --out match.json");
    assert_eq!(played["game"], game.name());
    let replayed = json("replay match.json --verify");
    assert_eq!(replayed["verified"], true);
    for (key, value) in played.as_object().unwrap() {
        assert_eq!(&replayed[key], value, "{key}");
    }
    scratch.run("replay match.json --html match.html").exits(0);
    scratch.run("check class/strong.wasm class/weak.wasm").exits(0);

    // A Snark bot hunts every cell, so the number of matches is not for a flag to say.
    let matches = if game.seats() == 2 { "--matches 20" } else { "" };
    let ranked = json(&format!("tournament class --seed 1 --out run {matches}"));
    assert_eq!(ranked["game"], game.name());
    assert_eq!([0, 1].map(|rank| &ranked["standings"][rank]["name"]), ["strong", "weak"]);
    let pairing = ["strong", "weak"][..game.seats()].join(" ");
    assert_eq!(json(&format!("replay run {pairing} --match 3 --verify"))["verified"], true);

    let graded = json(&format!("grade class --seed practice {matches}"));
    let verdicts = [0, 1].map(|row| ["name", "passed"].map(|key| &graded["grades"][row][key]));
    assert_eq!(json!(verdicts), json!([["strong", true], ["weak", false]]));
    scratch.run(&format!("grade class/weak.wasm {matches}")).exits(1);
}

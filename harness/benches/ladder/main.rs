//! The figures of docs/development/balance.md: whether the beacons rules make a good contest.
//! They follow from the seed alone, and it fails if one misses its target. It needs clang.
//!
//! `cargo bench --bench ladder [-- SEED [MATCHES]]`

#[path = "../common/mod.rs"]
mod common;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_core::bots::{builtins, load_builtin};
use tank_games::tank::{Duel, Preset, StartGuns};
use tank_games::{Game, Rules, Seed, TankRules};

/// No bot may be tuned on it.
const SEED: &str = "measured-once";
const MATCHES: u64 = 2_000;
const SPOILERS: [&str; 3] = ["camper", "runner", "mirror"];

struct Match {
    /// The first bot's.
    seat: usize,
    winner: Option<usize>,
    /// The seat that starts further left, if either does.
    left: Option<usize>,
}

struct Pairing(Vec<Match>);

impl Pairing {
    /// The percentage that pass the test, of the matches to which it applies.
    fn percent(&self, test: impl Fn(&Match) -> Option<bool>) -> f64 {
        let answers = Vec::from_iter(self.0.iter().filter_map(test));
        100.0 * answers.iter().filter(|&&passes| passes).count() as f64 / answers.len() as f64
    }

    fn draws(&self) -> f64 {
        self.percent(|duel| Some(duel.winner.is_none()))
    }

    fn left_wins(&self) -> f64 {
        self.percent(|duel| Some(duel.winner? == duel.left?))
    }

    fn score(&self) -> f64 {
        self.percent(|duel| Some(duel.winner == Some(duel.seat))) + self.draws() / 2.0
    }
}

struct Bench {
    arena: Arena,
    seed: Seed,
    matches: u64,
    misses: u32,
}

impl Bench {
    /// Each seed is played from both seats. No bot may fault, or run out of the default fuel.
    fn play(&self, bots: [&Bot; 2]) -> Result<Pairing> {
        let play = |number: u64| {
            let (seat, seed) = ((number % 2) as usize, &self.seed.series(number / 2));
            let bots = &[bots[seat], bots[1 - seat]];
            let outcome =
                self.arena.play(MatchSpec { game: Game::Tank, seed, bots, snark_at: None })?;
            let is_clean = outcome.faults.is_empty() && outcome.overruns == [0, 0];
            ensure!(is_clean, "{:?}, seed {seed}: {outcome:?}", bots.map(Bot::name));
            let starts = Duel::new(&self.arena.rules().tank, seed).tanks();
            let left = (0..2).find(|&seat| starts[seat].x < starts[1 - seat].x);
            Ok(Match { seat, winner: outcome.winner, left })
        };
        let all = || (0..self.matches).into_par_iter().map(play).collect::<Result<_>>();
        Ok(Pairing(self.arena.in_parallel(all)?))
    }

    fn show(&mut self, what: &str, percent: f64, [low, high]: [f64; 2]) {
        let is_met = (low..=high).contains(&percent);
        self.misses += u32::from(!is_met);
        let verdict = if is_met { "" } else { "; MISSED" };
        println!("{percent:5.1}%  {what} (target: {low} to {high}{verdict})");
    }

    fn show_balance(&mut self, names: &str, pairing: &Pairing) {
        self.show(&format!("{names}: draws"), pairing.draws(), [0.0, 5.0]);
        let black = pairing.percent(|duel| Some(duel.winner? == 0));
        self.show(&format!("{names}: wins that go to the black start"), black, [45.0, 55.0]);
        let left = pairing.left_wins();
        self.show(&format!("{names}: wins that go to the left start"), left, [45.0, 55.0]);
    }

    /// What the beacons rules are there to cure, so these have no targets.
    fn show_classic(&self) -> Result<()> {
        let guns = self.arena.rules().tank.start_guns;
        for names in [["hunter", "hunter"], ["kiter", "hunter"], ["champion", "champion"]] {
            let [a, b] = names.map(|name| load_builtin(&self.arena, Game::Tank, name));
            let pairing = self.play([&a?, &b?])?;
            let (draws, left) = (pairing.draws(), pairing.left_wins());
            println!(
                "classic, guns {guns:?}, {names:?}: {draws:.1}% draws; {left:.1}% of wins go left"
            );
        }
        Ok(())
    }
}

fn arena(tank: TankRules) -> Result<Arena> {
    Arena::new(&common::sandbox_on_all_cores()?, Rules { tank, ..Rules::default() })
}

fn spoiler(arena: &Arena, name: &str) -> Result<Bot> {
    let code = format!("#define STYLE {}\n{}", name.to_uppercase(), include_str!("spoilers.c"));
    Ok(arena.load(name, common::build_c_tank(Preset::Beacons, &code)?)?)
}

fn main() -> Result<()> {
    let mut words = common::arguments();
    let seed = Seed::new(words.next().unwrap_or(SEED.into()));
    let matches = words.next().map_or(Ok(MATCHES), |word| word.parse())?;
    let arena = arena(Preset::Beacons.rules())?;
    let steps = builtins(Game::Tank).filter(|bot| bot.is_for_beacons()).map(|bot| bot.name);
    let load = |name| load_builtin(&arena, Game::Tank, name);
    let ladder: Vec<Bot> =
        ["random"].into_iter().chain(steps).map(load).collect::<Result<_, _>>()?;
    let pathfinder = load("pathfinder")?;
    let mut bench = Bench { arena, seed, matches, misses: 0 };

    let top = ladder.len() - 1;
    let neighbours = (1..=top).map(|step| [step, step - 1]);
    for [upper, lower] in neighbours.chain([[top, top - 2]]) {
        let pairing = bench.play([&ladder[upper], &ladder[lower]])?;
        let names = format!("{} against {}", ladder[upper].name(), ladder[lower].name());
        bench.show(&names, pairing.score(), [65.0, 100.0]);
        if lower >= top - 2 {
            bench.show_balance(&names, &pairing);
        }
    }
    for name in SPOILERS {
        let pairing = bench.play([&spoiler(&bench.arena, name)?, &pathfinder])?;
        bench.show(&format!("{name} against pathfinder"), pairing.score(), [0.0, 10.0]);
    }
    for start_guns in [StartGuns::Right, StartGuns::Random] {
        bench.arena = self::arena(TankRules { start_guns, ..TankRules::default() })?;
        bench.show_classic()?;
    }
    ensure!(bench.misses == 0, "{} figures missed their targets", bench.misses);
    Ok(())
}

//! Whether finals give a close class one winner, whatever the seed. Its figures are in
//! docs/reference/statistics.md. It fails if they miss their target, and needs clang.
//!
//! `cargo bench --bench podium`

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use tank_core::contest::Contest;
use tank_core::tournament::{self, Destination, Record, Run, TournamentRequest};
use tank_games::{Game, Seed};

const FINALISTS: u32 = 5;
const SEEDS: usize = 30;
/// So many matches a pairing give each score to about 0.1 points.
const REFERENCE_MATCHES: u32 = 20_000;
const EXAMPLES: [&str; 3] = ["random", "spinner", "tracker"];
const STUDENTS: [[i32; 4]; 8] = [
    [0, 50, -180, 20],
    [0, 150, -180, 0],
    [0, 150, 10, 0],
    [0, 196, 4, 0],
    [0, 196, 4, 15],
    [100, 170, 4, 3],
    [150, 195, -180, 0],
    [0, 160, -30, 6],
];

fn write_class(folder: &Path) -> Result<()> {
    let class = folder.join("class");
    std::fs::create_dir(&class)?;
    for name in EXAMPLES {
        let wasm = tank_core::bots::builtin_wasm(Game::Tank, name)?;
        std::fs::write(class.join(format!("{name}.wasm")), wasm)?;
    }
    for (letter, values) in ('a'..).zip(STUDENTS) {
        let wasm = common::classic_student(values)?;
        std::fs::write(class.join(format!("team-{letter}.wasm")), wasm)?;
    }
    Ok(())
}

fn play(folder: &Path, seed: &str, matches: Option<u32>, finals: u32) -> Result<Run> {
    let out = Destination::Folder(folder.join(seed));
    let (seed, finals) = (Some(Seed::new(seed)), Some(finals));
    let contest = Contest { seed, matches, finals, ..Contest::default() };
    let class = tank_core::import::class(&folder.join("class"), &contest, None, &())?;
    let sandbox = common::sandbox_on_all_cores()?;
    let request =
        TournamentRequest { contest, out, shard: None, kept: Default::default(), sandbox };
    Ok(tournament::play(&class, request, &())?.run)
}

/// The first ranks, as `1 team-a, 1 team-b, 3 team-c`.
fn podium(run: &Run) -> String {
    let best = run.standings().iter().take(FINALISTS as usize);
    Vec::from_iter(best.map(|row| format!("{} {}", row.rank, row.name))).join(", ")
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    write_class(folder)?;

    let reference = play(folder, "reference", Some(REFERENCE_MATCHES), 0)?;
    let mut scores = Vec::new();
    for row in reference.standings() {
        if let Record::Duels(duels) = row.record {
            println!("{:6.2}%  {}", 100.0 * duels.score, row.name);
            scores.push(duels.score);
        }
    }
    ensure!(scores[0] - scores[4] <= 0.03, "the best five are not within three points");

    // Without finals and with them, how often each bot wins alone.
    let mut winners = [BTreeMap::new(), BTreeMap::new()];
    for seed in (1..=SEEDS).map(|number| format!("podium-{number}")) {
        for (winners, finals) in winners.iter_mut().zip([0, FINALISTS]) {
            let run = play(folder, &seed, None, finals)?;
            if run.standings()[1].rank > 1 {
                *winners.entry(run.standings()[0].name.clone()).or_insert(0) += 1;
            }
            let matches = run.finals().map_or(run.totals().0, |finals| finals.matches());
            println!("{seed}, {finals} finalists, {matches} matches: {}", podium(&run));
        }
    }
    let [without, with] = winners;
    println!("Sole winners on {SEEDS} seeds: {without:?} without finals, and {with:?} with them");
    ensure!(with.values().any(|wins| 10 * wins >= 9 * SEEDS), "the target is nine in ten");
    Ok(())
}

//! What the comparison adds to grading, and how it grows. Run it on a quiet machine.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use tank_arena::{Arena, Bot};
use tank_core::copies::Comparer;
use tank_core::grade::{ClassRequest, grade_class};
use tank_core::progress::Progress;
use tank_games::{Game, Rules, Seed};

use crate::common::median;
use crate::derive::Source;
use crate::made_up::{self, Builder};

const CLASS: usize = 150;
const ROUNDS: usize = 3;

#[derive(Default)]
struct MatchCounter(AtomicU64);

impl Progress for MatchCounter {
    fn advance(&self, units: u64) {
        self.0.fetch_add(units, Relaxed);
    }
}

/// The compiled bots, and then changed copies of them. Scripts are left out: grading one takes far
/// longer, which would flatter the ratio.
fn files(count: usize) -> Result<Vec<Vec<u8>>> {
    let sources = Vec::from_iter(made_up::class().into_iter().filter(|bot| !bot.is_script()));
    let changed = |round: usize| {
        sources.iter().flat_map(move |bot| bot.with_one_constant_changed(1, &round.to_string()))
    };
    let all: Vec<Source> =
        sources.iter().cloned().chain((0..).flat_map(changed)).take(count).collect();
    let builder = Builder::new(true);
    all.par_iter().map(|bot| builder.build(bot).map_err(|error| anyhow!(error))).collect()
}

/// All that grading does for the comparison: it has the class's bots loaded already.
fn compare(files: &[Vec<u8>], cache: Option<&Path>) -> Result<(f64, u64)> {
    let arena = Arena::new(&crate::sandbox(cache)?, Rules::default())?;
    let load = |(at, file): (usize, &Vec<u8>)| crate::load(&arena, &at.to_string(), file.clone());
    let bots: Vec<Bot> =
        arena.in_parallel(|| files.par_iter().enumerate().map(load).collect::<Result<_>>())?;
    let (start, matches) = (Instant::now(), MatchCounter::default());
    let comparer = Comparer::new(&arena, Game::Tank)?;
    let samples = comparer.sample_all(&bots, &matches)?;
    ensure!(!comparer.findings(&Vec::from_iter(&samples), &[]).is_empty(), "no copy was found");
    Ok((start.elapsed().as_secs_f64(), matches.0.into_inner()))
}

fn grade(entries: &Path, cache: Option<&Path>) -> Result<f64> {
    let (start, contest) = (Instant::now(), Default::default());
    let request = ClassRequest {
        kept: None,
        class: &tank_core::import::class(entries, &contest, None, &())?,
        earlier: &[],
        contest: &contest,
        seed: &Seed::new("benchmark"),
        run: None,
        wants_feedback: false,
        sandbox: &crate::sandbox(cache)?,
    };
    ensure!(grade_class(&request, &())?.grades.len() == CLASS, "some bots were not graded");
    Ok(start.elapsed().as_secs_f64())
}

pub fn run() -> Result<()> {
    let (files, class, cache) = (files(2 * CLASS)?, tempfile::tempdir()?, tempfile::tempdir()?);
    for (at, file) in files[..CLASS].iter().enumerate() {
        std::fs::write(class.path().join(format!("bot-{at:03}.wasm")), file)?;
    }
    compare(&files, Some(cache.path()))?;
    for (title, cache) in [("no cache", None), ("compiled already", Some(cache.path()))] {
        let mut shares = Vec::new();
        for _ in 0..ROUNDS {
            let (whole, (part, _)) =
                (grade(class.path(), cache)?, compare(&files[..CLASS], cache)?);
            println!("  grading {CLASS} takes {whole:.2} s, and comparing alone {part:.2} s");
            shares.push(100.0 * part / (whole - part));
        }
        println!("{title}: the comparison adds {:.1}% (target: under 25)", median(shares));
    }
    for count in [CLASS / 2, CLASS, 2 * CLASS] {
        let (seconds, matches) = compare(&files[..count], Some(cache.path()))?;
        let each = matches / count as u64;
        println!("{count} bots: {matches} matches, or {each} a bot, in {seconds:.2} s");
    }
    Ok(())
}

//! The seed that a class is graded on.

use std::path::Path;

use anyhow::{Context, Result};
use tank_core::contest::seeds::{self, PRACTICE_SEED, SeedFile};
use tank_core::tournament::Run;
use tank_games::Seed;

use super::Plan;
use crate::cli::output;
use crate::cli::progress::Terminal;

/// The one that was given, or else the class's own, the run's or a fresh one. The class keeps it.
pub(super) fn of_class(plan: &Plan<'_>, entries: &Path, run: Option<&Run>) -> Result<Seed> {
    let (file, progress) = (SeedFile::of_class(entries), Terminal::new());
    // An appeal repeats a grade on whatever seed that was given.
    let is_appeal = plan.args.course.only.is_some();
    match plan.contest.seed.clone() {
        Some(seed) if is_appeal || seed.as_str() == PRACTICE_SEED => return Ok(seed),
        Some(seed) if seeds::is_printed(&seed) => output::note(format!(
            "The seed {seed} is from an example, so students know it. The class's own is used instead."
        )),
        Some(seed) => {
            if let Err(error) = file.keep(&seed, &progress) {
                output::note(format!("Give the seed each time, since it cannot be kept: {error}"));
            }
            return Ok(seed);
        }
        None => {}
    }
    if let Some(seed) = file.seed()? {
        return Ok(seed);
    }
    let is_secret = |seed: &&Seed| !seeds::is_printed(seed) && seed.as_str() != PRACTICE_SEED;
    let seed = run.map(Run::seed).filter(is_secret).cloned().map_or_else(seeds::fresh_seed, Ok)?;
    file.keep(&seed, &progress)
        .context("cannot keep a seed for this class; give a secret one of your own to --seed")?;
    Ok(seed)
}

//! Shows how far a tournament has come.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanDuration, ProgressBar};
use tank_arena::{Arena, Bot};

use crate::cli::output;
use crate::text::{counted, grouped};
use crate::tournament::Tournament;

/// Off a terminal, as in a cluster job's log, a line takes the place of the bar.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    what: &'static str,
    logged: Mutex<Instant>,
}

impl Progress {
    pub fn new(total: u64, what: &'static str) -> Self {
        Progress { bar: output::progress(total, what), what, logged: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, done: u64) {
        self.bar.inc(done);
    }

    pub fn log(&self) {
        let Ok(mut logged) = self.logged.lock() else { return };
        let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
        if self.bar.is_hidden() && logged.elapsed() >= LOG_EVERY && (1..total).contains(&done) {
            *logged = Instant::now();
            let left =
                HumanDuration(self.bar.elapsed().mul_f64((total - done) as f64 / done as f64));
            let (done, total) = (grouped(done), grouped(total));
            output::note(format!("{done} of {total} {}, about {left} left", self.what));
        }
    }
}

/// What this process played.
#[derive(Default)]
pub struct Effort {
    pub matches: usize,
    pub time: Duration,
    /// Processor time, by bot.
    pub costs: Vec<Duration>,
}

/// Plays what is missing.
pub fn play(tournament: &Tournament<'_>, arena: &Arena, bots: &[Bot]) -> Result<Effort> {
    let (missing, kept) = (tournament.missing(), tournament.played());
    if kept > 0 {
        let left = grouped(missing.len() as u64);
        output::note(format!(
            "{} played already; {left} to go.",
            counted(kept, "match is", "matches are")
        ));
    }
    let (progress, began) = (Progress::new(missing.len() as u64, "matches"), Instant::now());
    let costs = tournament.play(arena, bots, &missing, |done| {
        progress.advance(done as u64);
        progress.log();
    })?;
    Ok(Effort { matches: missing.len(), time: began.elapsed(), costs })
}

//! The matches of one pairing of a finished run, from its stored results.

use std::path::Path;

use serde::Serialize;
use tank_games::{Game, Seed};

use super::Run;
use crate::error::Result;
use crate::matches::Tally;

/// From the side of the first bot.
#[derive(Serialize)]
pub struct Listing {
    pub game: Game,
    pub names: Vec<String>,
    #[serde(flatten)]
    pub tally: Tally,
    pub matches: Vec<ListedMatch>,
}

#[derive(Serialize)]
pub struct ListedMatch {
    #[serde(rename = "match")]
    pub number: u32,
    pub seed: Seed,
    pub seat: usize,
    /// "won", "drawn" or "lost".
    pub result: &'static str,
    /// Ticks, shots or turns.
    pub ticks: u32,
    /// The names of those that faulted.
    pub faulted: Vec<String>,
}

pub fn list_matches(run: &Path, names: &[String]) -> Result<Listing> {
    let run = Run::open(run)?;
    let (game, pairing) = (run.game(), run.pairing_named(names)?);
    let matches = (0..).zip(pairing.results()).map(|(number, result)| ListedMatch {
        number,
        seed: run.seed_of(pairing.place(number)).series(if game.is_solo() {
            0
        } else {
            u64::from(number / 2)
        }),
        seat: pairing.seat(number),
        result: match result.winner() {
            Some(0) => "won",
            None if !game.is_solo() => "drawn",
            _ => "lost",
        },
        ticks: result.ticks(),
        faulted: (0..names.len())
            .filter(|&side| result.faulted(side))
            .map(|side| names[side].clone())
            .collect(),
    });
    let tally = if game.is_solo() { pairing.tally().of_solo() } else { pairing.tally() };
    Ok(Listing { game, names: names.into(), tally, matches: matches.collect() })
}

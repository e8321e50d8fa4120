//! The entries' bots, all loaded at once for a tournament.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot};
use tank_games::Game;

use super::{Attempt, Entry, File, Note, game_of};
use crate::bots::Rejection;
use crate::contest::Contest;
use crate::error::Result;
use crate::progress::Progress;
use crate::text::printable;

/// Of all the bots that a tournament holds at once.
const MAX_FIELD_MIB: u64 = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// The file was not refused, but could not be played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_graded: bool,
}

impl Skipped {
    pub(crate) fn reason_on_one_line(&self) -> String {
        Vec::from_iter(self.reason.lines().map(str::trim)).join(" ")
    }

    /// Safe to print.
    pub(crate) fn line(&self) -> String {
        format!("Skipped: {}: {}", printable(&self.file), printable(&self.reason_on_one_line()))
    }
}

/// The entries, sorted by whether they can play.
#[derive(Default)]
pub(crate) struct Entrants {
    pub game: Game,
    /// In byte order of name.
    pub bots: Vec<Bot>,
    /// The file of each.
    pub files: Vec<String>,
    pub skipped: Vec<Skipped>,
    /// The entries that would be ranked if it were known with which bot, or if that could be loaded.
    /// Each has its name, its file and the cause.
    pub unsettled: Vec<(String, String, Rejection)>,
    /// How many bots play only other games.
    pub other_games: usize,
    /// For the instructor: which file was taken where there was a choice, and who has no team.
    pub notes: Vec<String>,
}

impl Entrants {
    pub(crate) fn load(
        arena: &Arena,
        entries: &[Entry],
        contest: &Contest,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let game = game_of(arena, entries, contest)?;
        let entries = without_the_heaviest(entries);
        let choose = |entry: &Entry| {
            progress.go_on()?;
            let choice = entry.choose(arena, game);
            let facts = (choice.file.clone(), choice.late, choice.notes.clone());
            progress.advance(1);
            Ok((facts, choice.only_bot()))
        };
        let choices: Result<Vec<_>> = progress.step(entries.len() as u64, "bots loaded", || {
            arena.in_parallel(|| entries.par_iter().map(choose).collect())
        });
        let (mut all, mut notes) = (Entrants { game, ..Entrants::default() }, Vec::new());
        for (entry, ((file, late, own_notes), bot)) in entries.iter().zip(choices?) {
            notes.extend(own_notes.into_iter().map(|note| (entry.name.as_str(), note)));
            let is_out = late
                && entry.decision.excuse.is_none()
                && entry.extended.is_empty()
                && !contest.late.ranked;
            let rejection = match bot {
                Err(Rejection::OtherGame { .. }) => {
                    all.other_games += 1;
                    continue;
                }
                Err(refusal @ Rejection::Refused(_)) => refusal,
                _ if is_out => {
                    Rejection::refused("it is late, and this contest ranks no late entry")
                }
                Err(rejection) => rejection,
                Ok(bot) => {
                    all.bots.push(bot);
                    all.files.push(file);
                    continue;
                }
            };
            let (reason, not_graded) = (rejection.to_string(), rejection.is_not_graded());
            all.skipped.push(Skipped { file: file.clone(), reason, not_graded });
            all.unsettled.extend(not_graded.then(|| (entry.name.clone(), file, rejection)));
        }
        all.notes = Note::lines(notes.iter().map(|(name, note)| (*name, note)));
        Ok(all)
    }
}

/// A small zip can hold gigabytes of valid bots.
fn without_the_heaviest(entries: &[Entry]) -> Vec<Entry> {
    let most_bytes = |entry: &Entry| {
        let sizes = entry.files().map(|file| file.size_bytes);
        sizes.filter(|&bytes| bytes <= MAX_FILE_BYTES as u64).max().unwrap_or(0)
    };
    let mut entries = entries.to_vec();
    let mut lightest_first = Vec::from_iter(&mut entries);
    lightest_first.sort_by_key(|entry| most_bytes(entry));
    let mut total_bytes = 0;
    for entry in lightest_first {
        total_bytes += most_bytes(entry);
        if total_bytes > MAX_FIELD_MIB << 20 {
            let problem = Rejection::Unopened(format!(
                "the bots together are past the limit of {MAX_FIELD_MIB} MiB, and this is among the largest; build it in release mode"
            ));
            let name = entry.files().next().map(|file| file.name.clone()).unwrap_or_default();
            entry.decision.file = Some(Attempt::of(File::rejected(name, problem), false));
        }
    }
    entries
}

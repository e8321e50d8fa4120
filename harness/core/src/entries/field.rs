//! The entries' bots, all loaded at once for a tournament.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot};
use tank_games::Game;

use super::{Entry, Note, Pick};
use crate::bots::{self, Rejection};
use crate::error::Result;
use crate::progress::Progress;
use crate::text::printable;

/// Of all the bots that [`load`] holds at once.
const MAX_FIELD_MIB: u64 = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// The host failed for this entry; the file was not refused.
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
pub(crate) struct Field {
    pub game: Game,
    /// In byte order of name.
    pub bots: Vec<Bot>,
    /// The path of each, inside the entries.
    pub files: Vec<String>,
    /// Whether each was handed in late, without an excuse.
    late: Vec<bool>,
    pub skipped: Vec<Skipped>,
    /// Those of `skipped` for which the host failed, each with its entry's name.
    pub host_failures: Vec<(String, Skipped)>,
    /// How many bots play only other games.
    pub other_games: usize,
    /// For the instructor: which file was taken where there was a choice, and who has no team.
    pub notes: Vec<String>,
}

impl Field {
    /// Moves the late bots to `skipped`.
    pub(crate) fn leave_out_late(&mut self) {
        for at in (0..self.bots.len()).rev().filter(|&at| self.late[at]) {
            self.bots.remove(at);
            let reason = "it is late, and this contest ranks no late entry".into();
            self.skipped.push(Skipped { file: self.files.remove(at), reason, not_graded: false });
        }
        self.late.retain(|late| !late);
    }
}

/// The only game that all the entries play; failing that, tanks.
pub(crate) fn common_game(arena: &Arena, entries: &[Entry]) -> Game {
    let games_of =
        |entry: &Entry| entry.candidates().flat_map(|it| it.games(arena.rules())).collect();
    let played: Vec<Vec<Game>> = arena.in_parallel(|| entries.par_iter().map(games_of).collect());
    bots::common_game(played.iter().filter(|games| !games.is_empty()))
}

/// Where the pick is a guess, the first file plays, and a note says so.
pub(crate) fn load(
    arena: &Arena,
    mut entries: Vec<Entry>,
    game: Option<Game>,
    progress: &dyn Progress,
) -> Result<Field> {
    leave_out_the_heaviest(&mut entries);
    let game = game.unwrap_or_else(|| common_game(arena, &entries));
    let pick_one = |entry: &Entry| {
        progress.go_on()?;
        let pick = Pick { rivals: Vec::new(), ..entry.pick(arena, game) };
        progress.advance(1);
        Ok(pick)
    };
    let picks: Result<Vec<Pick>> = progress.step(entries.len() as u64, "bots loaded", || {
        arena.in_parallel(|| entries.par_iter().map(pick_one).collect())
    });
    let mut field = Field {
        game,
        bots: vec![],
        files: vec![],
        late: vec![],
        skipped: vec![],
        host_failures: vec![],
        other_games: 0,
        notes: vec![],
    };
    let mut notes = Vec::new();
    for (entry, pick) in entries.iter().zip(picks?) {
        notes.extend(entry.notes(&pick).into_iter().map(|note| (entry.name.as_str(), note)));
        match pick.bot {
            Ok(bot) => {
                field.bots.push(bot);
                field.files.push(pick.file);
                field.late.push(pick.late && !entry.decision.is_excused());
            }
            Err(Rejection::OtherGame { .. }) => field.other_games += 1,
            Err(rejection) => {
                let (reason, not_graded) = (rejection.to_string(), rejection.is_not_graded());
                let skipped = Skipped { file: pick.file, reason, not_graded };
                if rejection.is_hosts() {
                    field.host_failures.push((entry.name.clone(), skipped.clone()));
                }
                field.skipped.push(skipped);
            }
        }
    }
    field.notes = Note::lines(notes.iter().map(|(name, note)| (*name, note)));
    Ok(field)
}

/// A small zip can hold gigabytes of valid bots.
fn leave_out_the_heaviest(entries: &mut [Entry]) {
    let mut lightest_first: Vec<&mut Entry> = entries.iter_mut().collect();
    lightest_first.sort_by_key(|entry| most_bytes(entry));
    let mut total_bytes = 0;
    for entry in lightest_first {
        total_bytes += most_bytes(entry);
        if total_bytes > MAX_FIELD_MIB << 20 {
            let problem = Rejection::Unopened(format!(
                "the bots together are past the limit of {MAX_FIELD_MIB} MiB, and this is among the largest; build it in release mode"
            ));
            entry.candidates_mut().for_each(|file| file.location = Err(problem.clone()));
        }
    }
}

/// The most that a bot picked from this entry can weigh.
fn most_bytes(entry: &Entry) -> u64 {
    let sizes = entry.candidates().map(|candidate| candidate.bytes);
    sizes.filter(|&bytes| bytes <= MAX_FILE_BYTES as u64).max().unwrap_or(0)
}

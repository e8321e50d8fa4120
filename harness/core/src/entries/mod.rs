//! Turns a folder, a zip or a course's download into named bots.

mod archive;
mod gather;
mod listing;
mod location;
mod names;
mod pick;
mod teams;

use std::path::Path;

use crate::error::{Context, ErrorKind, Result, bail, ensure};
use listing::{Found, Kind, Owner};
use location::Location;

pub(crate) use pick::Pick;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot};
use tank_games::Game;

use crate::bots::Rejection;
use crate::lms::System;
use crate::people::{self, Person};
use crate::progress::Progress;
use crate::text::{grouped, printable};

const MAX_ENTRIES: usize = 10_000;
/// Of all the bots that [`load`] holds at once.
const MAX_FIELD_MIB: u64 = 400;

/// One student's or team's files, of which [`Entry::pick`] takes one.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub name: String,
    /// The course system that named its files, if one did.
    pub system: Option<System>,
    /// Whom it credits, if a course system or a teams file says.
    pub people: Vec<Person>,
    /// A team's members as the teams file has them.
    pub members_as_written: Vec<Person>,
    /// The names that a team's files would have as entries without the teams file.
    pub absorbed: Vec<String>,
    pub is_team: bool,
    /// A teams file was given, and leaves it out.
    pub is_teamless: bool,
    /// False for a team without any file.
    pub handed_in: bool,
    /// In the order in which they are tried.
    candidates: Vec<pick::Candidate>,
    candidates_found: usize,
    /// The first few files that are no bots, for saying what was handed in instead.
    others: Vec<String>,
    first_file: Option<String>,
    has_source: bool,
    late: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// The host failed for this entry; the file was not refused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_graded: bool,
}

impl Skipped {
    /// Safe to print.
    pub(crate) fn line(&self) -> String {
        let reason = Vec::from_iter(self.reason.lines().map(str::trim)).join(" ");
        format!("Skipped: {}: {}", printable(&self.file), printable(&reason))
    }
}

/// The entries, sorted by whether they can play.
pub(crate) struct Field {
    pub game: Game,
    /// In byte order of name.
    pub bots: Vec<Bot>,
    pub skipped: Vec<Skipped>,
    /// Those of `skipped` for which the host failed, each with its entry's name.
    pub host_failures: Vec<(String, Skipped)>,
    /// How many bots play only other games.
    pub other_games: usize,
    /// For the instructor: which file was taken where there was a choice, and who has no team.
    pub notes: Vec<String>,
}

impl Entry {
    fn named(name: &str) -> Self {
        Entry { name: name.into(), handed_in: true, ..Entry::default() }
    }

    /// A bot that was named alone.
    pub(crate) fn of_bot(name: &str, wasm: Vec<u8>) -> Self {
        let (bytes, location) = (wasm.len() as u64, Ok(Location::Memory(wasm.into())));
        let (file, own_path) = (format!("{name}.wasm"), String::new());
        let mut entry = Entry::named(name);
        entry.add(pick::Candidate { file, own_path, late: false, upload: 0, bytes, location });
        entry
    }

    /// The path inside `ENTRIES` that stands for it until a file is picked.
    fn file(&self) -> &str {
        let first = self.candidates.first().map(|candidate| &candidate.file);
        first.or(self.first_file.as_ref()).unwrap_or(&self.name)
    }

    /// Who handed it in. Outside a course system, `team-a/bot` and `team-a.zip` are `team-a`'s.
    pub(crate) fn person(&self) -> Person {
        self.people.first().cloned().unwrap_or_else(|| {
            let first_part = self.name.split('/').next().unwrap_or_default();
            Person::written(names::stem(first_part, "zip").unwrap_or(first_part))
        })
    }

    /// What the instructor should know of this entry and its pick.
    pub(crate) fn notes(&self, pick: &Pick) -> Vec<String> {
        let teamless = self.is_teamless.then(|| "in no team, so entered alone".to_owned());
        pick.note.iter().cloned().chain(teamless).collect()
    }
}

/// In byte order of name. With a teams file, each team has one entry.
pub(crate) fn read(path: &Path, teams: Option<&Path>) -> Result<Vec<Entry>> {
    let shown = path.display();
    let is_zip = names::stem(&path.to_string_lossy(), "zip").is_some();
    let found = match path.metadata() {
        Ok(folder) if folder.is_dir() => listing::folder(path, Owner::Instructor),
        Ok(file) if file.is_file() && is_zip => listing::download(path),
        Ok(_) => bail!("{shown} is neither a folder nor a .zip; give the one that holds the bots"),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            bail!("there is no {} {shown}; check the path", if is_zip { "file" } else { "folder" })
        }
        Err(error) => Err(error.into()),
    };
    let fix =
        if path.is_dir() { "give a folder of submissions" } else { "download or pack it again" };
    let found = found.or_else(|error| bail!("cannot use {shown}: {error}; {fix}"))?;
    let mut entries = gather::entries(found);
    ensure!(
        entries.len() <= MAX_ENTRIES,
        "{shown} holds over {} entries, which is the limit; split it",
        grouped(MAX_ENTRIES as u64)
    );
    if let Some(file) = teams.filter(|_| !entries.is_empty()) {
        let joined = people::read_teams(file).and_then(|teams| teams::join(entries, &teams));
        entries =
            joined.with_context(|| format!("cannot use the teams file {}", file.display()))?;
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

/// A folder, a zip or a file as one student's submission. Whatever is wrong with it is in the entry.
pub(crate) fn read_submission(path: &Path) -> Entry {
    const NAME: &str = "submission";
    let listed = match path.file_name() {
        _ if path.is_dir() => listing::folder(path, Owner::Student),
        Some(name) if path.symlink_metadata().is_ok() => {
            let kind = listing::kind_on_disk(path, Owner::Student);
            Ok(vec![Found { path: names::of_os(name), kind }])
        }
        _ => Ok(Vec::new()),
    };
    let found = listed.unwrap_or_else(|error| {
        let problem = match error.kind {
            ErrorKind::Host => Rejection::not_graded(error),
            _ => Rejection::refused(error),
        };
        vec![Found { path: NAME.into(), kind: Kind::Closed(problem) }]
    });
    gather::one_entry(NAME, found)
}

/// The only game that all the entries play; failing that, tanks.
pub(crate) fn common_game(arena: &Arena, entries: &[Entry]) -> Game {
    let games_of = |entry: &Entry| entry.games(arena.rules().memory_mib);
    let played: Vec<Vec<Game>> = arena.in_parallel(|| entries.par_iter().map(games_of).collect());
    crate::bots::common_game(played.iter().filter(|games| !games.is_empty()))
}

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
        let pick = entry.pick(arena, game);
        progress.advance(1);
        Ok(pick)
    };
    let picks: Result<Vec<Pick>> = progress.step(entries.len() as u64, "bots loaded", || {
        arena.in_parallel(|| entries.par_iter().map(pick_one).collect())
    });
    let mut field = Field {
        game,
        bots: vec![],
        skipped: vec![],
        host_failures: vec![],
        other_games: 0,
        notes: vec![],
    };
    for (entry, pick) in entries.iter().zip(picks?) {
        field.notes.extend(entry.notes(&pick).iter().map(|note| format!("{}: {note}", entry.name)));
        match pick.bot {
            Ok(bot) => field.bots.push(bot),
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
    Ok(field)
}

/// A small zip can hold gigabytes of valid bots.
fn leave_out_the_heaviest(entries: &mut [Entry]) {
    let mut lightest_first: Vec<&mut Entry> = entries.iter_mut().collect();
    lightest_first.sort_by_key(|entry| entry.most_bytes());
    let mut total_bytes = 0;
    for entry in lightest_first {
        total_bytes += entry.most_bytes();
        if total_bytes > MAX_FIELD_MIB << 20 {
            let problem = Rejection::Unopened(format!(
                "the bots together are past the limit of {MAX_FIELD_MIB} MiB, and this is among the largest; build it in release mode"
            ));
            entry.candidates.iter_mut().for_each(|file| file.location = Err(problem.clone()));
        }
    }
}

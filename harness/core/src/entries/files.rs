//! What one student handed in at one time, in the order in which it is tried.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use tank_games::{Game, Rules};

use super::location::Location;
use super::names;
use crate::bots::script::{self, Role};
use crate::bots::{self, BotFile, Format, Rejection};
use crate::files::SOURCE_EXTENSIONS;

/// How many of the files are tried.
const MAX_CANDIDATES: usize = 16;
/// How many files that were not taken are named in a reason or a note.
const MAX_OTHERS_NAMED: usize = 3;

/// A file that may be the entry's bot.
#[derive(Clone)]
pub(super) struct Candidate {
    /// Its path inside `ENTRIES`.
    pub file: String,
    /// The part of that path which the student chose.
    pub own_path: String,
    pub format: Format,
    pub late: bool,
    /// Rises with the time of upload; 0 where that is not known.
    pub time: u64,
    /// Above 0 for a file that lies in a project and is not its bot, as a backup does.
    pub remoteness: usize,
    pub bytes: u64,
    pub location: Result<Location, Rejection>,
}

/// The least counts. Between files of one rank, any choice is a guess.
pub(super) type Rank = (usize, usize, bool, bool, usize);

#[derive(Clone, Default)]
pub(super) struct Files {
    pub candidates: Vec<Candidate>,
    pub found: usize,
    /// The first few files that are no bots, for saying what was handed in instead.
    others: Vec<String>,
    pub first_file: Option<String>,
    has_source: bool,
    /// Why a file that may be the bot, or hold it, is no candidate.
    unseen: Option<String>,
    pub late: bool,
    /// Of its latest file; 0 where that is not known.
    pub time: u64,
}

impl Candidate {
    pub(super) fn of_bot(file: String, BotFile { format, bytes }: BotFile) -> Self {
        let (bytes, location) = (bytes.len() as u64, Ok(Location::Memory(bytes.into())));
        let own_path = String::new();
        Candidate { file, own_path, format, late: false, time: 0, remoteness: 0, bytes, location }
    }

    /// Of files that differ only by a resubmission number, the greatest is the latest.
    fn version(&self) -> (String, (u64, u8)) {
        let name = self.own_path.split('/').next().unwrap_or_default();
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let numbered =
            stem.rsplit_once('-').and_then(|(base, number)| Some((base, number.parse().ok()?)));
        let (base, number) = numbered.unwrap_or((stem, 0));
        (format!("{base}.{extension}").to_lowercase(), (self.time, number))
    }

    fn rank(&self, later_versions: usize) -> Rank {
        let built = names::in_build_folder(&self.own_path);
        let is_debug = built.is_some_and(|rest| rest.split('/').any(|part| part == "debug"));
        let depth_in_build = built.map_or(0, |rest| rest.matches('/').count());
        (self.remoteness, later_versions, built.is_some(), is_debug, depth_in_build)
    }

    fn order(&self) -> impl Ord + use<> {
        (
            self.remoteness,
            self.format,
            self.rank(0),
            Reverse(self.version().1),
            self.own_path.matches('/').count(),
            self.file.clone(),
        )
    }

    pub(super) fn read(&self) -> Result<BotFile, Rejection> {
        let bytes = self.location.as_ref().map_err(Clone::clone)?.read_bot()?;
        Ok(BotFile { format: self.format, bytes })
    }

    /// None for a file that cannot be read.
    pub(super) fn games(&self, rules: &Rules) -> Vec<Game> {
        self.read().map_or(Vec::new(), |file| bots::games_of(&file, rules))
    }

    /// A module is a bot, and so may be a script that cannot be read.
    pub(super) fn role(&self) -> Role {
        let script = (self.format == Format::Python).then(|| self.read().ok()).flatten();
        let name = names::file_name(&self.own_path).to_lowercase();
        match script.map_or(Role::Bot, |file| script::role_of(&file.bytes)) {
            Role::Program if name.starts_with("test_") || name.ends_with("_test.py") => {
                Role::Helper
            }
            role => role,
        }
    }

    pub(super) fn is_starter(&self, game: Game) -> bool {
        bots::starter_modules(game).into_iter().any(|starter| {
            self.bytes == starter.len() as u64 && self.read().is_ok_and(|it| it.bytes == starter)
        })
    }
}

pub(super) fn first_few(files: &[&str]) -> String {
    let more = if files.len() > MAX_OTHERS_NAMED { ", ..." } else { "" };
    files[..files.len().min(MAX_OTHERS_NAMED)].join(", ") + more
}

impl Files {
    pub(super) fn add(&mut self, candidate: Candidate) {
        let order = candidate.order();
        let at = self.candidates.partition_point(|held| held.order() <= order);
        self.candidates.insert(at, candidate);
        self.candidates.truncate(MAX_CANDIDATES);
        self.found += 1;
    }

    /// The same upload with only some of its candidates, if any are left.
    pub(super) fn only(&self, is_kept: impl Fn(&Candidate) -> bool) -> Option<Files> {
        let mut files = Files { late: self.late, time: self.time, ..Files::default() };
        self.candidates.iter().filter(|it| is_kept(it)).for_each(|it| files.add(it.clone()));
        (files.found > 0).then_some(files)
    }

    /// In the order in which they are tried.
    pub(super) fn ranked(&self) -> Vec<(Rank, &Candidate)> {
        let versions: BTreeSet<_> = self.candidates.iter().map(Candidate::version).collect();
        let later = |(name, own): (String, _)| {
            versions.iter().filter(|it| it.0 == name && it.1 > own).count()
        };
        let mut ranked =
            Vec::from_iter(self.candidates.iter().map(|it| (it.rank(later(it.version())), it)));
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked
    }

    /// For a file in a hidden folder or in `target`.
    pub(super) fn add_unsearched(&mut self, own_path: &str) {
        let is_bot =
            Format::of_path(own_path).is_some() && !names::is_ignored(names::file_name(own_path));
        if is_bot
            && !["node_modules/", "site-packages/"].iter().any(|folder| own_path.contains(folder))
        {
            self.unseen
                .get_or_insert_with(|| format!("{own_path} lies in a folder that is not searched"));
        }
    }

    pub(super) fn add_other(&mut self, file: String, own_path: &str) {
        self.first_file.get_or_insert(file);
        self.has_source |= SOURCE_EXTENSIONS.iter().any(|end| names::stem(own_path, end).is_some());
        if names::is_other_archive(own_path) {
            self.unseen
                .get_or_insert_with(|| format!("only zips are opened, and {own_path} is none"));
        }
        if self.others.len() <= MAX_OTHERS_NAMED && !own_path.is_empty() {
            self.others.push(own_path.into());
        }
    }
}

/// For an entry without a candidate.
pub(super) fn why_empty(all: &[Files]) -> Rejection {
    const FIX: &str = "hand in the one that `harness build` makes, or a Python bot's .py";
    if let Some(why) = all.iter().find_map(|files| files.unseen.as_ref()) {
        return Rejection::Unopened(format!("{why}; hand in the .wasm alone"));
    }
    let others = Vec::from_iter(all.iter().flat_map(|files| &files.others).map(String::as_str));
    let what = match () {
        _ if all.is_empty() => {
            return Rejection::refused("no member of this team handed anything in");
        }
        _ if others.is_empty() => {
            return Rejection::Refused(format!(
                "no .wasm file was handed in, outside hidden folders and `target`; {FIX}"
            ));
        }
        _ if let Some(script) = others.iter().find(|file| names::stem(file, "py").is_some()) => {
            return Rejection::Refused(format!(
                "no .wasm file, and {script} imports no game; start a Python bot with `import tank`, `import snark` or `import atlas`"
            ));
        }
        _ if all.iter().any(|files| files.has_source) => "source code, which is never built",
        _ if others.iter().all(|file| names::stem(file, "pdf").is_some()) => "a PDF",
        _ => "other files",
    };
    Rejection::Refused(format!("no .wasm file, only {what} ({}); {FIX}", first_few(&others)))
}

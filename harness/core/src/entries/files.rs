//! What one student handed in at one time, in the order in which it is tried.

use std::cmp::Reverse;

use super::location::Location;
use super::names;
use crate::bots::Rejection;
use crate::files::SOURCE_EXTENSIONS;

/// How many of the files are tried.
const MAX_CANDIDATES: usize = 16;
/// How many files that were not taken are named in a reason or a note.
const MAX_OTHERS_NAMED: usize = 3;
const OTHER_ARCHIVES: [&str; 9] = ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "zst", "zipx"];

/// A file that may be the entry's bot.
#[derive(Clone)]
pub(super) struct Candidate {
    /// Its path inside `ENTRIES`.
    pub file: String,
    /// The part of that path which the student chose.
    pub own_path: String,
    pub late: bool,
    /// Rises with the time of upload; 0 where that is not known.
    pub time: u64,
    /// Above 0 for a file that lies in a project and is not its bot, as a backup does.
    pub remoteness: usize,
    pub bytes: u64,
    pub location: Result<Location, Rejection>,
}

#[derive(Clone, Default)]
pub(super) struct Files {
    pub candidates: Vec<Candidate>,
    pub found: usize,
    /// The first few files that are no bots, for saying what was handed in instead.
    others: Vec<String>,
    pub first_file: Option<String>,
    has_source: bool,
    /// One that may hold a bot, and is no zip.
    archive: Option<String>,
    pub late: bool,
}

impl Candidate {
    /// The least counts. Between files of one rank, only the alphabet is left, and that is a guess.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let built = names::in_build_folder(&self.own_path);
        let is_debug = built.is_some_and(|rest| rest.split('/').any(|part| part == "debug"));
        let newest = Reverse((self.time, resubmission(&self.own_path)));
        let depth_in_build = built.map(|rest| rest.matches('/').count());
        (self.remoteness, built.is_some(), newest, self.location.is_err(), is_debug, depth_in_build)
    }

    fn order(&self) -> impl Ord + use<> {
        (self.rank(), self.own_path.matches('/').count(), self.file.clone())
    }

    pub(super) fn read(&self) -> Result<Vec<u8>, Rejection> {
        self.location.as_ref().map_err(Clone::clone)?.read_bot()
    }
}

/// The 2 of `bot-2.wasm` or `project-2.zip/bot.wasm`.
fn resubmission(own_path: &str) -> u32 {
    let number =
        || own_path.split('/').next()?.rsplit_once('.')?.0.rsplit_once('-')?.1.parse().ok();
    number().unwrap_or(0)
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

    pub(super) fn add_other(&mut self, file: String, own_path: &str) {
        let is_one_of = |ends: &[&str]| ends.iter().any(|end| names::stem(own_path, end).is_some());
        self.first_file.get_or_insert(file);
        self.has_source |= is_one_of(&SOURCE_EXTENSIONS);
        if is_one_of(&OTHER_ARCHIVES) {
            self.archive.get_or_insert_with(|| own_path.into());
        }
        if self.others.len() <= MAX_OTHERS_NAMED && !own_path.is_empty() {
            self.others.push(own_path.into());
        }
    }
}

/// For an entry without a candidate.
pub(super) fn why_empty(all: &[Files]) -> Rejection {
    const FIX: &str = "hand in the one that `harness build` makes";
    if let Some(archive) = all.iter().find_map(|files| files.archive.as_ref()) {
        return Rejection::Unopened(format!(
            "only zips are opened, and {archive} is none; unpack it, and hand in the .wasm alone"
        ));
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
        _ if all.iter().any(|files| files.has_source) => "source code, which is never built",
        _ if others.iter().all(|file| names::stem(file, "pdf").is_some()) => "a PDF",
        _ => "other files",
    };
    Rejection::Refused(format!("no .wasm file, only {what} ({}); {FIX}", first_few(&others)))
}

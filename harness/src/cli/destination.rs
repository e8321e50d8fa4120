//! Keeps a command from writing over a file that a slip of tab completion would lose.
//!
//! An existing file is replaced only if it is empty, or holds what the command writes.

use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tank_core::bots::Format;
use tank_core::files::{self, has_extension, is_same_file};
use tank_core::grade::gradescope;
use tank_core::tournament::belongs_to_run;
use tank_core::{outputs, report};
use tank_games::Replay;

/// The harness would later take such a file for a download or a contest.
const INPUTS: [&str; 2] = ["zip", "toml"];
/// A spreadsheet program refuses, or misreads, text under such a name.
const WORKBOOKS: [&str; 6] = ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"];

#[derive(Clone, Copy)]
pub(crate) struct Kind<'a> {
    pub what: &'static str,
    pub extension: &'static str,
    /// Whether an existing file is of this kind, by its content.
    pub is_held_by: &'a dyn Fn(&Path) -> bool,
}

pub(crate) const REPLAY: Kind<'_> =
    Kind { what: "a replay", extension: "json", is_held_by: &is_replay };
pub(crate) const PAGE: Kind<'_> =
    Kind { what: "a match's page", extension: "html", is_held_by: &is_page };
pub(crate) const GRADES: Kind<'_> = Kind {
    what: "grades as the harness wrote them",
    extension: "csv",
    is_held_by: &outputs::is_unchanged,
};
pub(crate) const RESULTS: Kind<'_> =
    Kind { what: "Gradescope's results", extension: "json", is_held_by: &gradescope::is_results };

fn is_replay(path: &Path) -> bool {
    std::fs::File::open(path).is_ok_and(|file| Replay::is_named_by(BufReader::new(file)))
}

fn is_page(path: &Path) -> bool {
    report::is_viewer(&files::start_of(path))
}

/// Something that the command reads, if it was given, and what to call it.
pub(crate) type Input<'a> = (&'static str, Option<&'a Path>);

/// To be asked before the work is done.
pub(crate) fn check(path: &Path, kind: Kind<'_>, inputs: &[Input<'_>]) -> Result<()> {
    let (shown, Kind { what, extension, is_held_by }) = (path.display(), kind);
    // A device or a pipe holds nothing to lose, and reading it could block.
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(());
    }
    for (what, input) in inputs {
        if input.is_some_and(|input| is_same_file(input, path)) {
            bail!("{shown} is {what}, which is never written over; give another name");
        }
    }
    ensure!(!path.is_dir(), "{shown} is a folder; give the name of a file to write");
    ensure!(
        !belongs_to_run(path),
        "{shown} is in a run folder, whose own files are never replaced; choose another name"
    );
    ensure!(
        Format::of_path(path).is_none(),
        "{shown} is a name for a bot; choose one that ends in .{extension}"
    );
    let mut others = INPUTS.iter().chain(&WORKBOOKS);
    ensure!(
        !others.any(|end| has_extension(path, end)),
        "{shown} is no name for this file; choose one that ends in .{extension}"
    );
    if files::has_content(path) {
        std::fs::File::open(path)
            .with_context(|| format!("{shown} exists, and cannot be read; choose another name"))?;
        ensure!(
            is_held_by(path),
            "{shown} exists, and would be lost, since it does not hold {what}; choose another name, or delete it first"
        );
    }
    Ok(())
}

/// Whether writing both would leave one file, which need not exist yet.
pub(crate) fn are_one_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        Some(path.canonicalize().ok().or_else(in_folder).unwrap_or(path))
    };
    one.metadata().ok().is_none_or(|found| found.is_file()) && place(one) == place(other)
}

//! Keeps a command from writing over a file that a slip of tab completion would lose.

use std::path::Path;

use anyhow::{Result, ensure};

use tank_core::files::{SOURCE_EXTENSIONS, has_extension};
use tank_core::tournament::belongs_to_run;

/// The harness would later take such a file for a bot, a download or a contest.
const INPUTS: [&str; 3] = ["wasm", "zip", "toml"];
/// Like source code, an existing one of these is replaced only by its own kind.
const DOCUMENTS: [&str; 6] = ["md", "pdf", "xlsx", "csv", "json", "html"];

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    what: &'static str,
    extension: &'static str,
}

pub(crate) const REPLAY: Kind = Kind { what: "a replay", extension: "json" };
pub(crate) const PAGE: Kind = Kind { what: "a page", extension: "html" };
pub(crate) const GRADES: Kind = Kind { what: "grades", extension: "csv" };
pub(crate) const RESULTS: Kind = Kind { what: "Gradescope's results", extension: "json" };

/// To be asked before the work is done.
pub(crate) fn check(path: &Path, Kind { what, extension }: Kind) -> Result<()> {
    let shown = path.display();
    let is_one_of = |extensions: &[&str]| extensions.iter().any(|end| has_extension(path, end));
    ensure!(!path.is_dir(), "{shown} is a folder; give the name of a file to write");
    ensure!(
        !belongs_to_run(path),
        "{shown} is in a run folder, whose own files are never replaced; choose another name"
    );
    ensure!(
        !has_extension(path, "wasm"),
        "{shown} is a name for a bot; choose one that ends in .{extension}"
    );
    ensure!(
        !is_one_of(&INPUTS),
        "{shown} is no name for {what}; choose one that ends in .{extension}"
    );
    let is_known = is_one_of(&SOURCE_EXTENSIONS) || is_one_of(&DOCUMENTS);
    ensure!(
        !path.exists() || has_extension(path, extension) || !is_known,
        "{shown} exists, and would be lost; for {what}, choose a name that ends in .{extension}"
    );
    Ok(())
}

//! Saves a command's file, but not over one that a slip of tab completion would lose.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::{has_extension, write_atomically};
use crate::tournament::belongs_to_run;

/// The harness would later take such a file for a bot, a download or a contest.
const INPUTS: [&str; 3] = ["wasm", "zip", "toml"];
/// An existing file with one of these is replaced only by its own kind.
const KNOWN: [&str; 15] = [
    "rs", "c", "h", "cpp", "ts", "go", "zig", "wat", "java", "md", "pdf", "xlsx", "csv", "json",
    "html",
];

#[derive(Clone, Copy)]
pub struct Kind {
    what: &'static str,
    extension: &'static str,
}

pub const REPLAY: Kind = Kind { what: "a replay", extension: "json" };
pub const PAGE: Kind = Kind { what: "a page", extension: "html" };
pub const GRADES: Kind = Kind { what: "grades", extension: "csv" };
pub const RESULTS: Kind = Kind { what: "Gradescope's results", extension: "json" };

/// To be asked before the work is done.
pub fn check(path: &Path, Kind { what, extension }: Kind) -> Result<()> {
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
    ensure!(
        !path.exists() || is_one_of(&[extension]) || !is_one_of(&KNOWN),
        "{shown} exists, and would be lost; for {what}, choose a name that ends in .{extension}"
    );
    Ok(())
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot save {}", path.display()))
}

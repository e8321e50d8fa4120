//! The folder of feedback: a text for each student, and a page with their match.

use std::collections::HashSet;
use std::path::Path;

use super::{HEADING, Watch};
use crate::error::{Result, ensure};
use crate::grade::GradeReport;
use crate::text::folded;
use crate::{files, report};

const TEXT_END: &str = "-feedback.txt";
const PAGE_END: &str = "-match.html";
const MAX_STEM_BYTES: usize = 120;

/// The files of earlier feedback in it. Any other file there is an error, since the folder is
/// emptied: one that stayed from an earlier grading could be sent with its old points.
fn earlier_files(folder: &Path) -> Result<Vec<String>> {
    let (shown, mut names) = (folder.display(), Vec::new());
    if !folder.exists() {
        return Ok(names);
    }
    ensure!(folder.is_dir(), "{shown} is a file; give a new folder for the feedback");
    for file in fs_err::read_dir(folder)? {
        let (name, path) =
            file.map(|file| (file.file_name().to_string_lossy().into_owned(), file.path()))?;
        if name.starts_with('.') {
            continue;
        }
        let start = || if path.is_file() { files::start_of(&path) } else { String::new() };
        let is_own = (name.ends_with(TEXT_END) && start().starts_with(HEADING))
            || (name.ends_with(PAGE_END) && report::is_viewer(&start()));
        ensure!(
            is_own,
            "{shown} holds {name}, which is no feedback; give a new folder, or one with earlier feedback alone"
        );
        names.push(name);
    }
    Ok(names)
}

/// To be asked before the class is graded.
pub fn check_folder(folder: &Path) -> Result<()> {
    earlier_files(folder).map(drop)
}

pub fn save(graded: &GradeReport, folder: &Path, watch: Watch<'_>) -> Result<()> {
    for name in earlier_files(folder)? {
        fs_err::remove_file(folder.join(name))?;
    }
    let mut taken = HashSet::new();
    for feedback in &graded.feedback {
        let words = feedback
            .name
            .split(|c: char| !c.is_alphanumeric() && c != '-')
            .filter(|word| !word.is_empty());
        let plain = Vec::from_iter(words).join("_");
        let plain = plain[..plain.floor_char_boundary(MAX_STEM_BYTES)].trim_start_matches('-');
        let plain = if plain.is_empty() { "student" } else { plain };
        let numbered = (2..).map(|number| format!("{plain}-{number}"));
        // Some file systems take names that differ in case for one.
        let stem = [plain.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|stem| taken.insert(folded(stem)))
            .unwrap_or_default();
        let page = format!("{stem}{PAGE_END}");
        files::save(&folder.join(stem + TEXT_END), feedback.text(graded, &page, watch).as_bytes())?;
        if let Some(replay) =
            feedback.practice.as_ref().and_then(|practice| practice.replay.as_ref())
        {
            files::save(&folder.join(page), report::viewer(replay)?.as_bytes())?;
        }
    }
    Ok(())
}

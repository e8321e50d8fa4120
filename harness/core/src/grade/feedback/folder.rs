//! The folder of feedback: a text for each student, and a page with their match.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Feedback, Watch};
use crate::error::{Result, ensure};
use crate::grade::GradeReport;
use crate::outputs::{self, Outputs};
use crate::text::folded;
use crate::{files, report};

const MAX_STEM_BYTES: usize = 120;

/// The earlier feedback in it, each folder after its files. Any other file there is an error, since
/// the folder is emptied: one that stayed from an earlier grading could be sent with its old points.
fn earlier_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let (shown, outputs) = (folder.display(), Outputs::of(folder));
    ensure!(
        folder.is_dir() || !folder.exists(),
        "{shown} is a file; give a new folder for the feedback"
    );
    let found = WalkDir::new(folder).min_depth(1).max_depth(2).into_iter();
    let visible = found.filter_entry(|file| !file.file_name().to_string_lossy().starts_with('.'));
    let mut paths = Vec::new();
    for file in visible.filter(|_| folder.exists()) {
        let file = file.map_err(std::io::Error::from)?;
        let name = file.path().strip_prefix(folder).unwrap_or(file.path()).display();
        ensure!(
            (file.file_type().is_dir() && file.depth() == 1) || outputs.is_unchanged(file.path()),
            "{shown} holds {name}, which is not feedback as the harness wrote it, and would be lost; give a new folder, or move that file away"
        );
        paths.push(file.into_path());
    }
    paths.reverse();
    Ok(paths)
}

fn zip_of(folder: &Path) -> PathBuf {
    folder.components().collect::<PathBuf>().with_added_extension("zip")
}

/// To be asked before the class is graded.
pub fn check_folder(folder: &Path, is_for_moodle: bool) -> Result<()> {
    if is_for_moodle {
        outputs::check_replaceable(&zip_of(folder))?;
    }
    earlier_files(folder).map(drop)
}

/// For Moodle it also writes a zip beside the folder, and gives its path.
pub fn save(graded: &GradeReport, folder: &Path, watch: Watch<'_>) -> Result<Option<PathBuf>> {
    let mut readers: HashMap<&String, usize> = HashMap::new();
    for own in graded.feedback.iter().flat_map(|feedback| &feedback.moodle_folder) {
        *readers.entry(own).or_default() += 1;
    }
    let (mut taken, mut all) = (HashSet::new(), Vec::new());
    for feedback in &graded.feedback {
        let Some(own) = &feedback.moodle_folder else {
            all.extend(files_of(feedback, "", &mut taken, graded, watch)?);
            continue;
        };
        if taken.insert(own.clone()) {
            let shared = (readers[own] > 1).then(|| feedback.for_group());
            all.extend(files_of(
                shared.as_ref().unwrap_or(feedback),
                &format!("{own}/"),
                &mut taken,
                graded,
                watch,
            )?);
        }
    }
    for path in earlier_files(folder)? {
        // A folder that still has hidden files stays.
        if path.is_dir() { drop(std::fs::remove_dir(path)) } else { fs_err::remove_file(path)? }
    }
    files::make_private_folder(folder)?;
    let in_folder = all.iter().map(|(name, bytes)| (folder.join(name), bytes.clone()));
    Outputs::of(folder).save(&Vec::from_iter(in_folder))?;
    if readers.is_empty() {
        return Ok(None);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in all.iter().filter(|(name, _)| name.contains('/')) {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    let path = zip_of(folder);
    outputs::save(&path, &zip.finish()?.into_inner())?;
    Ok(Some(path))
}

/// Their paths start with `prefix`, and differ from those that are `taken`.
fn files_of(
    feedback: &Feedback,
    prefix: &str,
    taken: &mut HashSet<String>,
    graded: &GradeReport,
    watch: Watch<'_>,
) -> Result<Vec<(String, Vec<u8>)>> {
    let words = feedback.name.split(|c: char| !c.is_alphanumeric() && c != '-');
    let plain = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    let plain = plain[..plain.floor_char_boundary(MAX_STEM_BYTES)].trim_start_matches('-');
    let plain = if plain.is_empty() { "student" } else { plain };
    let mut stems =
        [plain.to_owned()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
    // Some file systems take names that differ in case for one.
    let stem =
        stems.find(|stem| taken.insert(folded(&format!("{prefix}{stem}")))).unwrap_or_default();
    let page = format!("{stem}-match.html");
    let mut files = vec![(
        format!("{prefix}{stem}-feedback.txt"),
        feedback.text(graded, &page, watch).into_bytes(),
    )];
    if let Some(replay) = feedback.practice.as_ref().and_then(|practice| practice.replay.as_ref()) {
        files.push((format!("{prefix}{page}"), report::viewer(replay)?.into_bytes()));
    }
    Ok(files)
}

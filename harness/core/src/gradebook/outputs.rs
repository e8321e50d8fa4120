//! Tells the files that grading writes by their content, so that only those are written over.

use std::collections::HashSet;
use std::path::Path;

use serde::de::IgnoredAny;

use super::{ExtraCredit, Files};
use crate::error::{Result, ensure};
use crate::import::lms::{self, EXTRA_CREDIT_TITLE, Gradebook};
use crate::sheet::{Row, Sheet, SheetFile, title_key};

/// The titles of a sheet that the harness wrote, even if a spreadsheet program saved it again.
fn titles(path: &Path) -> Vec<String> {
    let start = crate::files::start_of(path);
    start.lines().next().unwrap_or_default().split([',', ';', '\t']).map(title_key).collect()
}

pub fn is_grades(path: &Path) -> bool {
    let titles = titles(path);
    // A column after the last is somebody's own work.
    titles.iter().take(4).eq(["name", "passed", "status", "points"])
        && titles.last().is_some_and(|last| last == "appeal")
}

pub fn is_extra_credit(path: &Path) -> bool {
    const MAX_COLUMNS: usize = 4;
    let titles = titles(path);
    titles.len() <= MAX_COLUMNS && titles.last() == Some(&title_key(EXTRA_CREDIT_TITLE))
}

pub fn is_gradebook(path: &Path) -> bool {
    path.is_file() && SheetFile::read(path).is_ok_and(|file| lms::is_gradebook(&file))
}

/// A filled copy bears no mark, but it is a gradebook of mostly the same students as the export.
pub fn is_filled_copy(path: &Path, export: &Path) -> bool {
    if !is_gradebook(path) {
        return false;
    }
    let known: HashSet<String> = students(export).into_iter().flatten().collect();
    let is_known = |words: &&Vec<String>| {
        2 * words.iter().filter(|&word| known.contains(word)).count() > words.len()
    };
    let held = students(path);
    2 * held.iter().filter(is_known).count() >= held.len()
}

/// An earlier copy may be replaced, but not another export that has cells which this one lacks.
pub fn check_nothing_lost(path: &Path, export: &Path, upload: &Files) -> Result<()> {
    if !crate::files::has_content(path) {
        return Ok(());
    }
    let (Ok(held), Ok(new)) = (Gradebook::open(path), Gradebook::open(export)) else {
        return Ok(());
    };
    let extra = if let Some(ExtraCredit::Column(title)) = &upload.extra_credit {
        title
    } else {
        EXTRA_CREDIT_TITLE
    };
    let filled =
        [upload.column.as_deref().unwrap_or_default(), extra, EXTRA_CREDIT_TITLE].map(title_key);
    let is_filled = |title: &str| filled.contains(&title_key(title));
    // A worksheet has no other grades.
    let titles = held
        .titles()
        .values()
        .enumerate()
        .filter(|_| held.system == new.system && !held.system.has_worksheet());
    for (column, title) in titles.filter(|(_, title)| upload.column.is_some() && !is_filled(title))
    {
        let own = new.titles().find(&[&title_key(title)]);
        for student in held.students.iter().filter(|row| !held.cell(row, column).is_empty()) {
            let Some(same) = new.directory.with_id(&student.id) else { continue };
            ensure!(
                own.is_some_and(|own| !new.cell(&new.students[same], own).is_empty()),
                "{} exists, and on line {} has a value for {title:?} that would be lost; choose another name, or delete it first",
                path.display(),
                held.sheet.rows[student.row].line
            );
        }
    }
    Ok(())
}

/// The words of each row's first two cells, where every course system names the student.
fn students(gradebook: &Path) -> Vec<Vec<String>> {
    let Ok((sheet, _)) =
        SheetFile::read(gradebook).and_then(|file| Sheet::read(&file.bytes, &|_| false))
    else {
        return Vec::new();
    };
    let is_student = |row: &&Row| !row.get(0).is_empty() && !row.get(1).is_empty();
    let words = |row: &Row| {
        let words = row.values().take(2).flat_map(|cell| cell.split([' ', ',']));
        words.map(title_key).filter(|word| !word.is_empty()).collect()
    };
    sheet.rows.iter().skip(1).filter(is_student).map(words).collect()
}

pub fn is_gradescope_results(path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Results {
        score: Option<f64>,
        tests: Option<Vec<IgnoredAny>>,
        stdout_visibility: Option<String>,
        #[serde(flatten)]
        others: std::collections::BTreeMap<String, IgnoredAny>,
    }
    const OTHER_KEYS: [&str; 8] = [
        "output",
        "output_format",
        "test_output_format",
        "test_name_format",
        "visibility",
        "execution_time",
        "extra_data",
        "leaderboard",
    ];
    let Ok(results) = serde_json::from_str::<Results>(&crate::files::start_of(path)) else {
        return false;
    };
    (results.score.is_some() || results.tests.is_some() || results.stdout_visibility.is_some())
        && results.others.keys().all(|key| OTHER_KEYS.contains(&key.as_str()))
}

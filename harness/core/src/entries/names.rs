//! What a path says: whether it is litter, a bot or a zip, and which student handed it in.

use std::ffi::OsStr;

use crate::files::PARTIAL_PREFIX;
use crate::lms::System;
use crate::people::Person;
use crate::text;

const MOODLE_MARK: &str = "_assignsubmission_";
/// Below it, `team_1_2_bot.wasm` is far likelier than a Canvas with so few files.
const MIN_ATTACHMENT_ID: u64 = 10;
const BUILD_FOLDER: &str = "target";

/// What a course system wrote into a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Upload {
    pub system: System,
    pub name: String,
    pub id: String,
    pub late: bool,
    /// Canvas's attachment id, which rises with time; otherwise 0.
    pub number: u64,
    /// The student's own name for the file.
    pub file: String,
}

impl Upload {
    pub(crate) fn entry_name(&self) -> String {
        format!("{}_{}", self.name, self.id)
    }

    pub(crate) fn person(&self) -> Person {
        Person { name: self.name.clone(), id: Some(self.id.clone()) }
    }
}

pub(crate) fn of_os(name: &OsStr) -> String {
    text::composed(&text::decode(name.as_encoded_bytes()))
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path without this extension, which may be in any letter case.
pub(crate) fn stem<'a>(path: &'a str, extension: &str) -> Option<&'a str> {
    path.rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case(extension))
        .map(|split| split.0)
}

/// As a browser or a mail program leaves one: `bot.wasm.txt`, `bot.wasm (1)`.
pub(crate) fn is_misnamed_bot(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    name.rsplit_once(".wasm")
        .is_some_and(|(_, end)| matches!(end, ".txt" | ".bin") || end.starts_with([' ', '(']))
}

/// As a compiler leaves one that is given a bare name, or none. Only the content tells.
pub(crate) fn may_be_unnamed_bot(path: &str) -> bool {
    let name = file_name(path);
    name == "a.out" || !name.contains('.')
}

pub(crate) fn is_ignored_folder(name: &str) -> bool {
    name.starts_with('.') || ["node_modules", "__MACOSX"].contains(&name)
}

/// Whether a path is litter, or lies in a folder that is never searched.
pub(crate) fn is_ignored(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    let name = parts.next().unwrap_or_default();
    ["._", PARTIAL_PREFIX].iter().any(|prefix| name.starts_with(prefix))
        || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
        || parts.any(is_ignored_folder)
}

/// What follows `target/` in a path, if it lies in such a folder.
pub(crate) fn in_build_folder(path: &str) -> Option<&str> {
    let from_start = path.strip_prefix(BUILD_FOLDER).and_then(|rest| rest.strip_prefix('/'));
    from_start.or_else(|| Some(path.split_once(&format!("/{BUILD_FOLDER}/"))?.1))
}

/// The student whose file or folder this is, if a course system named it.
pub(crate) fn upload(path: &str) -> Option<Upload> {
    let upload = moodle(path).or_else(|| canvas(file_name(path)))?;
    let outside = path.strip_suffix(&upload.file).unwrap_or(path).trim_end_matches('/');
    (!is_ignored(outside) && in_build_folder(outside).is_none()).then_some(upload)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `<name>_<id>_assignsubmission_<kind>`, then `/`, `_/` or `_`, then the file.
fn moodle(path: &str) -> Option<Upload> {
    path.match_indices(MOODLE_MARK).find_map(|(at, _)| {
        let (name, id) = file_name(&path[..at]).rsplit_once('_').filter(|(_, id)| is_number(id))?;
        let after_kind = path[at + MOODLE_MARK.len()..].trim_start_matches(char::is_alphanumeric);
        let file = after_kind.strip_prefix('_').unwrap_or(after_kind).trim_start_matches('/');
        let (name, id, file) = (name.into(), id.into(), file.into());
        Some(Upload { system: System::Moodle, name, id, late: false, number: 0, file })
    })
}

/// `<name>[_LATE]_<id>_<attachment>_<file>`, where both the name and the file may hold numbers.
fn canvas(file_name: &str) -> Option<Upload> {
    let words: Vec<&str> = file_name.split('_').collect();
    let id_at = canvas_id_position(&words)?;
    let is_late = |word: &&str| *word == "LATE";
    let name: Vec<&str> = words[..id_at].iter().copied().filter(|word| !is_late(word)).collect();
    let number = words[id_at + 1].parse().ok();
    Some(Upload {
        system: System::Canvas,
        name: name.join("_"),
        id: words[id_at].into(),
        late: words[..id_at].iter().any(is_late),
        number: number.unwrap_or(0),
        file: words[id_at + 1 + usize::from(number.is_some())..].join("_"),
    })
}

fn canvas_id_position(words: &[&str]) -> Option<usize> {
    let id = |at: usize| -> Option<u64> {
        words.get(at).filter(|word| is_number(word) && !word.starts_with('0'))?.parse().ok()
    };
    let has_file = |at: usize| at + 2 < words.len() && id(at + 1) >= Some(MIN_ATTACHMENT_ID);
    let is_typed_in = |at: usize| matches!(words.get(at + 1..), Some(["text.html" | "link.html"]));
    let anonymous = match words {
        ["anon", ..] => Some(1),
        ["LATE", "anon", ..] => Some(2),
        _ => None,
    };
    if let Some(at) = anonymous.filter(|&at| has_file(at) || is_typed_in(at)) {
        return Some(at);
    }
    let places: Vec<usize> =
        (1..words.len()).filter(|&at| id(at).is_some() && has_file(at)).collect();
    if let Some(&at) = places.iter().find(|&&at| words[at - 1] == "LATE") {
        return Some(at);
    }
    let is_day =
        |word: &str| word.split('.').next().is_some_and(|day| day.len() == 2 && is_number(day));
    let is_year = |at: usize| matches!(id(at), Some(2000..=2099));
    let is_date =
        |at: usize| is_year(at) && matches!(id(at + 1), Some(1..=12)) && is_day(words[at + 2]);
    // A short number or a year before two rising ones ends the name, as in `team_7_1001_5001_bot.wasm`.
    let is_in_name = |at: usize| {
        (words[at].len() < 4 || is_year(at))
            && places.iter().any(|&later| later > at && id(later + 1) > id(at + 1).max(id(later)))
    };
    let with_file = places.iter().copied().find(|&at| !is_date(at) && !is_in_name(at));
    with_file.or_else(|| (1..words.len()).find(|&at| id(at).is_some() && is_typed_in(at)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(path: &str) -> Option<String> {
        let upload = upload(path)?;
        let late = if upload.late { " late" } else { "" };
        Some(format!("{} {} {}{late}", upload.entry_name(), upload.number, upload.file))
    }

    #[test]
    fn reads_the_names_that_course_systems_give() {
        for (path, expected) in [
            ("student_101_5001_bot.wasm", "student_101 5001 bot.wasm"),
            ("lab/élève_LATE_101_5001_my_bot-1.WASM", "élève_101 5001 my_bot-1.WASM late"),
            ("student_101_5001_2024_bot.wasm", "student_101 5001 2024_bot.wasm"),
            ("student_1001_5001_20240115_2_bot.wasm", "student_1001 5001 20240115_2_bot.wasm"),
            ("student_2025_10_bot.wasm", "student_2025 10 bot.wasm"),
            ("team_7_1001_5001_bot.wasm", "team_7_1001 5001 bot.wasm"),
            ("team_2026_1001_5001_bot.wasm", "team_2026_1001 5001 bot.wasm"),
            ("student_2026_5001_2_bot.wasm", "student_2026 5001 2_bot.wasm"),
            ("student_007_101_51_bot.wasm", "student_007_101 51 bot.wasm"),
            ("a_1001_5001_LATE_bot.wasm", "a_1001 5001 LATE_bot.wasm"),
            ("LATE_anon_x7Qp2_5001_bot.wasm", "anon_x7Qp2 5001 bot.wasm late"),
            ("student_LATE_101_text.html", "student_101 0 text.html late"),
            ("Student_1 B_77_assignsubmission_file/a/bot.wasm", "Student_1 B_77 0 a/bot.wasm"),
            ("lab/学生_77_assignsubmission_file_/bot.wasm", "学生_77 0 bot.wasm"),
            ("A_77_assignsubmission_file_b_1_2_c.wasm", "A_77 0 b_1_2_c.wasm"),
            (
                "A_77_assignsubmission_file/B_78_assignsubmission_file/x",
                "A_77 0 B_78_assignsubmission_file/x",
            ),
            ("A_77_assignsubmission_onlinetext", "A_77 0 "),
        ] {
            assert_eq!(told(path).as_deref(), Some(expected), "{path}");
        }
    }

    #[test]
    fn ordinary_names_and_litter_are_nobodys() {
        for path in [
            "hunter_1_2.wasm",
            "team_1_2_bot.wasm",
            "bot_2025_10_15.wasm",
            "bot_2025_01_15_final.wasm",
            "class_2025_101_a/hunter.wasm",
            "anon",
            "._student_101_5001_bot.wasm",
            "__MACOSX/A_77_assignsubmission_file/._bot.wasm",
            "target/a_101_5001_bot.wasm",
        ] {
            assert_eq!(told(path), None, "{path}");
        }
    }
}

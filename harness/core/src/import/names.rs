//! What a path says: whether it is litter, a bot or a zip, and which student handed it in.

use std::ffi::OsStr;

use crate::bots::Format;
use crate::files::PARTIAL_PREFIX;
use crate::import::lms::{self, Upload};
use crate::text;

const BUILD_FOLDER: &str = "target";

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
pub(crate) fn misnamed_bot(path: &str) -> Option<Format> {
    let name = file_name(path).to_lowercase();
    Format::all().find(|format| {
        name.rsplit_once(&format!(".{}", format.extension()))
            .is_some_and(|(_, end)| matches!(end, ".txt" | ".bin") || end.starts_with([' ', '(']))
    })
}

pub(crate) fn is_other_archive(path: &str) -> bool {
    ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "zst", "zipx"]
        .iter()
        .any(|end| stem(path, end).is_some())
}

/// As a compiler leaves one that is given a bare name, or none. Only the content tells.
pub(crate) fn may_be_unnamed_bot(path: &str) -> bool {
    let name = file_name(path);
    name == "a.out" || !name.contains('.')
}

pub(crate) fn is_ignored_folder(name: &str) -> bool {
    name.starts_with('.') || ["node_modules", "site-packages", "__MACOSX"].contains(&name)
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

/// The least is the build that was meant: release before debug, and not a dependency's.
/// `None` outside `target`.
pub(crate) fn build_rank(path: &str) -> Option<(bool, usize)> {
    let rest = in_build_folder(path)?;
    Some((rest.split('/').any(|part| part == "debug"), rest.matches('/').count()))
}

/// The ways to read it as a course system's file or folder, the likeliest first.
pub(crate) fn uploads(path: &str) -> Vec<Upload> {
    let mut readings = lms::readings(path);
    readings.retain(|upload| {
        let outside = path.strip_suffix(&upload.file).unwrap_or(path).trim_end_matches('/');
        !is_ignored(outside) && in_build_folder(outside).is_none()
    });
    readings
}

pub(crate) fn upload(path: &str) -> Option<Upload> {
    uploads(path).into_iter().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(path: &str) -> Option<String> {
        let upload = upload(path)?;
        let late = if upload.late { " late" } else { "" };
        Some(format!("{} {} {}{late}", upload.entry_name(), upload.time, upload.file))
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
            ("Default group_assignsubmission_file/bot.wasm", "Default group 0 bot.wasm"),
            ("a_1001_5001_LATE_1002_5002_bot.wasm", "a_1001 5001 LATE_1002_5002_bot.wasm"),
            ("a1001_question_77_5001_bot.wasm", "a1001 5001 bot.wasm"),
        ] {
            assert_eq!(reading(path).as_deref(), Some(expected), "{path}");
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
            assert_eq!(reading(path), None, "{path}");
        }
    }
}

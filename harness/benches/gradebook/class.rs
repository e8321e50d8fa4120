//! A made-up class, as Canvas and Moodle would hand it to an instructor.
//!
//! The benchmark times it, and the tests check it.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub const COLUMN: &str = "Tank lab";
/// Two students in a row share each of these.
const NAMES: [&str; 4] = ["Student", "Étudiante", "学生", "Студент"];

pub type Files = Vec<(String, Vec<u8>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    /// In groups of three, whose ids are those of other participants.
    MoodleGroups,
}

impl System {
    /// Whose work counts for this student.
    fn uploader(self, student: usize) -> usize {
        if self == System::MoodleGroups { student / 3 * 3 } else { student }
    }
}

pub fn builtin(game: &str, name: &str) -> Vec<u8> {
    tank_core::bots::builtin_wasm(game.parse().unwrap(), name).unwrap().to_vec()
}

/// An example tank, made into a file of its own by a custom section.
pub fn tank(name: &str, mark: usize) -> Vec<u8> {
    [builtin("tank", name), vec![0, 6, 1, b'n'], (mark as u32).to_le_bytes().to_vec()].concat()
}

pub fn zip(files: &[(impl AsRef<str>, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn id(student: usize) -> usize {
    1_001 + student
}

fn name(student: usize) -> String {
    format!("{} {:03}", NAMES[student / 2 % NAMES.len()], student / 2 + 1)
}

pub fn is_late(student: usize) -> bool {
    student.is_multiple_of(7)
}

/// What a student hands in, and what the default rubric gives for it.
pub fn work(student: usize) -> (Files, Option<u32>) {
    let one = |name: &str, bytes| vec![(name.to_owned(), bytes)];
    let tank = |name| tank(name, student);
    let (source, example) = (|| b"fn main() {}".to_vec(), builtin("tank", "sitter"));
    let project = || {
        zip(&[
            ("bot/src/lib.rs", source()),
            ("bot/target/wasm32-unknown-unknown/debug/bot.wasm", tank("sitter")),
            ("bot/target/wasm32-unknown-unknown/release/bot.wasm", tank("tracker")),
            ("__MACOSX/bot/._bot.wasm", vec![0, 5, 0x16, 7]),
        ])
    };
    let (files, points) = match student % 25 {
        0 => return (Vec::new(), None),
        1 => (one("lib.rs", source()), 0),
        2 => (one("report.pdf", b"%PDF-1.7".to_vec()), 0),
        3 => (one("bot.wasm", source()), 0),
        4 => (one("project.zip", project()), 100),
        5 => (one("BOT.WASM", tank("tracker")), 100),
        6 => ([one("bot.wasm", example), one("bot-1.wasm", tank("kiter"))].concat(), 100),
        7 => (one("bot.wasm", tank("sitter")), 20),
        8..=10 => (one("bot.wasm", tank("random")), 20),
        11..=15 => (one("bot.wasm", tank("hunter")), 100),
        16..=20 => (one("bot.wasm", tank("kiter")), 100),
        _ => (one("bot.wasm", tank("tracker")), 100),
    };
    (files, Some(points))
}

pub fn download(system: System, students: usize) -> Files {
    let mut files = vec![(".DS_Store".to_owned(), vec![0])];
    for student in (0..students).filter(|&student| system.uploader(student) == student) {
        for (file, bytes) in work(student).0 {
            let (name, id, attachment) = (name(student), id(student), 50_000 + files.len());
            let late = if is_late(student) { "_LATE" } else { "" };
            let path = match system {
                System::Canvas => {
                    format!(
                        "{}{late}_{id}_{attachment}_{file}",
                        name.replace(' ', "").to_lowercase()
                    )
                }
                System::Moodle => format!("{name}_{id}_assignsubmission_file/{file}"),
                System::MoodleGroups => {
                    format!("Group amp; {student}_{}_assignsubmission_file/{file}", id + 3)
                }
            };
            files.push((format!("__MACOSX/._{path}"), vec![0, 5, 0x16, 7]));
            files.push((path, bytes));
        }
    }
    files
}

/// The instructor's export, or with `is_filled` what the harness should make of it.
pub fn gradebook(system: System, students: usize, is_filled: bool) -> String {
    let mut text = match system {
        System::Canvas => format!(
            "Student,ID,SIS Login ID,Section,Quiz (11),{COLUMN} (12),Final Score\n    Points Possible,,,,10.00,100.00,(read only)\n"
        ),
        _ => "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum Grade\",\"Feedback comments\"\n".into(),
    };
    for student in 0..students {
        let (name, id) = (name(student), id(student));
        let uploader = system.uploader(student);
        let group = if system == System::MoodleGroups {
            format!("Group & {uploader}")
        } else {
            String::new()
        };
        let points =
            work(uploader).1.filter(|_| is_filled).map_or(String::new(), |p| p.to_string());
        let late = if is_late(student) { " - 2 hours late" } else { "" };
        text += &match system {
            System::Canvas => format!("{name},{id},s{id},\"Lab, A\",7.50,{points},75.00\n"),
            _ => format!(
                "\"Participant {id}\",\"{name}\",s{id}@example.org,\"Submitted for grading{late}\",{group},{points},100.00,\n"
            ),
        };
    }
    text
}

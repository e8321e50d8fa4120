//! Grading, entries, and the course systems' files.

#[path = "../../harness/benches/gradebook/class.rs"]
mod class;
mod class_files;
mod course_files;
mod defaults;
mod entries;
mod feedback;
mod gradebooks;
mod graded;
mod gradescope;
mod hostile;
mod made_up;
mod moodle;
mod one_bot;
mod overrides;
mod owners;
mod picks;
mod rubric;
mod teams;
mod teams_files;

use class::{builtin, tank, zip};
use graded::{Graded, worth};
use serde_json::Value;

use crate::support::{Ran, Scratch, imported, repo};

/// Enough for `tracker` to pass and `random` to fail.
const QUICK: &str = "--seed secret --matches 40";

/// A short tournament in which no prize rests on luck.
const SETTLED: &str = "--seed 1 --matches 4 --finals 5 --finals-matches 200";

/// A Snark bot that passes, and is not the example's own file.
fn hunter_of_snarks() -> Vec<u8> {
    [builtin("snark", "halver"), vec![0, 2, 1, b'a']].concat()
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/fixtures/course/{name}")))
        .unwrap()
        .replace('\r', "")
}

fn rows(ran: &Ran) -> Vec<Value> {
    ran.json()["grades"].as_array().unwrap().clone()
}

/// One key of every row, as text.
fn column(ran: &Ran, key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    rows(ran).iter().map(|row| text(&row[key])).collect()
}

/// The printed commands, without their first word.
fn commands(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.trim().strip_prefix("harness ")).collect()
}

/// `canvas/` and `moodle/` for the sample gradebooks: 1001 and 1003 pass, 1002 fails, 1004 sends
/// nothing, 1005 sends source, and 1077 is in no gradebook.
fn small_class() -> Scratch {
    let scratch = Scratch::new();
    for (id, name, file, bytes) in [
        (1001, "Student 001", "bot.wasm", tank("tracker", 1)),
        (1002, "Étudiante 002", "bot.wasm", tank("random", 2)),
        (1003, "Student 003", "bot.wasm", tank("hunter", 3)),
        (1005, "Student 005", "lib.rs", b"fn main() {}".to_vec()),
        (1077, "Student 077", "bot.wasm", tank("sitter", 77)),
    ] {
        let squeezed = name.to_lowercase().replace(' ', "");
        scratch.write(&format!("canvas/{squeezed}_{id}_5{id}_{file}"), &bytes);
        scratch.write(&format!("moodle/{name}_{id}_assignsubmission_file/{file}"), &bytes);
    }
    for name in ["canvas.csv", "moodle.csv", "teams.csv", "rubric.toml"] {
        scratch.write(name, fixture(name));
    }
    scratch
}

/// The same table as people and spreadsheets save it.
fn respellings(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let rewritten = |separator: u8, style, cell: fn(&str) -> String| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(clean.as_bytes());
        let mut writer =
            csv::WriterBuilder::new().delimiter(separator).quote_style(style).from_writer(vec![]);
        for record in reader.records() {
            writer.write_record(record.unwrap().iter().map(cell)).unwrap();
        }
        writer.into_inner().unwrap()
    };
    let with_comma = |cell: &str| {
        if cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.into() }
    };
    let marked = format!("\u{feff}{clean}");
    let (header, body) = clean.split_once('\n').unwrap();
    vec![
        ("byte-order mark", marked.clone().into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(clean).0.into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no last line end", clean.trim_end().into()),
        ("empty rows", clean.replace('\n', "\n\n,,\n").into()),
        ("title", format!("Lab 3, spring\n\n{clean}").into()),
        ("capitals", format!("{}\n{body}", header.to_uppercase()).into()),
        ("semicolons", rewritten(b';', csv::QuoteStyle::Necessary, with_comma)),
        ("tabs", rewritten(b'\t', csv::QuoteStyle::Necessary, |cell| cell.into())),
        ("all quoted", rewritten(b',', csv::QuoteStyle::Always, |cell| cell.into())),
    ]
}

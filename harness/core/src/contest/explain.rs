//! Says what is wrong with a contest file, where, and how to mend it.

use std::ops::Range;
use std::path::Path;

use tank_games::tank::TankKeys;
use tank_games::{Game, Rules};
use toml::de::{DeTable, DeValue, Error};

use super::{Grading, Late};
use crate::text;

const MAX_QUOTED_CHARS: usize = 100;
const TOP_KEYS: [&str; 11] = [
    "version",
    "game",
    "seed",
    "entries",
    "teams",
    "overrides",
    "matches",
    "finals",
    "finals_matches",
    "qualify",
    "disqualified",
];
/// How serde names what it expected, and how a person would.
const PLAIN_WORDS: [(&str, &str); 10] = [
    ("u32", "a whole number from 0 to 4294967295, without quotes"),
    ("u64", "a whole number that is not negative, without quotes"),
    ("usize", "a whole number that is not negative, without quotes"),
    ("i32", "a whole number, without quotes"),
    ("f64", "a number, without quotes"),
    ("a boolean", "true or false, without quotes"),
    ("a sequence", "a list in brackets, such as [\"a\", \"b\"]"),
    ("a string", "text in quotes"),
    ("path string", "a path in quotes"),
    ("struct ", "a heading in square brackets, with keys under it"),
];

pub(crate) struct Mistake {
    /// The byte of the text at which it starts.
    at: usize,
    message: String,
}

impl Mistake {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Mistake { at: span.start, message: message.into() }
    }

    pub(crate) fn of_backslash(span: Range<usize>) -> Self {
        Mistake::new(
            span,
            r"a \ between double quotes starts an escape; write paths with / instead",
        )
    }

    /// Text that is not TOML.
    pub(crate) fn of_syntax(error: &Error, text: &str) -> Self {
        let span = error.span().unwrap_or(0..0);
        let (line, said) = (line_at(text, span.start).1, error.message());
        let value =
            line.split_once('=').map(|(_, value)| value.split('#').next().unwrap_or(value).trim());
        let message = match value {
            _ if line.contains(['“', '”', '‘', '’', '„', '«', '»']) => {
                "these are a word processor's curly quotes; type straight ones (\") instead".into()
            }
            _ if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}', '\u{3000}']) => {
                "this line holds an invisible character, such as a no-break space; type it again"
                    .into()
            }
            _ if said.contains("duplicate") => "this is set twice; keep one".into(),
            Some(value) if value.starts_with('"') && value.contains('\\') => {
                return Mistake::of_backslash(span);
            }
            Some(value) if ["true", "false", "yes", "no"].contains(&&*value.to_lowercase()) => {
                "write true or false, in lower case".into()
            }
            Some(value) if value.starts_with(|c: char| c.is_ascii_digit()) => {
                "write a number plainly, such as 2000 or 7.5, and put text in quotes".into()
            }
            Some(value) if value.starts_with(|c: char| c.is_alphabetic() || "./~".contains(c)) => {
                format!("text needs quotes; write \"{value}\"")
            }
            None if !line.trim_start().starts_with(['[', ']', '"', '\'']) => {
                "each line is `key = value`, a [heading], or a comment that starts with #".into()
            }
            _ => said.to_owned(),
        };
        Mistake::new(span, message)
    }

    /// TOML that is not a contest.
    pub(crate) fn of_shape(error: &Error, root: &DeTable<'_>) -> Self {
        let (span, said) = (error.span().unwrap_or(0..0), error.message());
        let path = path_to(root, span.start).unwrap_or_default();
        let message = if said.starts_with("unknown field") {
            // Serde quotes the key, and then each that it knows there.
            let known = said.rsplit_once("expected").map_or("", |(_, known)| known);
            unknown_key(&path, &Vec::from_iter(known.split('`').skip(1).step_by(2)))
        } else {
            let expected = said.rsplit_once(", expected ").map_or("", |(_, expected)| expected);
            match PLAIN_WORDS.iter().find(|(term, _)| expected.starts_with(term)) {
                Some((_, plain)) => format!("{path} must be {plain}"),
                None if path.is_empty() => said.to_owned(),
                None => format!("{path}: {said}"),
            }
        };
        Mistake::new(span, message)
    }

    pub(crate) fn explain(self, file: &Path, text: &str) -> crate::error::Error {
        let (number, line) = line_at(text, self.at);
        let quoted: String =
            line.trim().replace('\t', " ").chars().take(MAX_QUOTED_CHARS).collect();
        crate::error::Error::invalid(format!(
            "{}, line {number}: {}\n  {number} | {quoted}",
            file.display(),
            self.message
        ))
    }
}

/// The number and text of the line that holds this byte.
fn line_at(text: &str, byte: usize) -> (usize, &str) {
    let byte = byte.min(text.trim_end().len());
    let before = text.as_bytes()[..byte].iter().filter(|&&byte| byte == b'\n').count();
    (before + 1, text.split('\n').nth(before).unwrap_or_default())
}

/// The dotted key that starts at this byte, or whose value does.
fn path_to(table: &DeTable<'_>, byte: usize) -> Option<String> {
    table.iter().find_map(|(key, value)| {
        let name = key.get_ref();
        if key.span().start == byte {
            return Some(name.to_string());
        }
        let inner = match value.get_ref() {
            DeValue::Table(inner) => path_to(inner, byte),
            DeValue::Array(items) => {
                items.iter().find_map(|item| path_to(item.get_ref().as_table()?, byte))
            }
            _ => None,
        };
        let own = || value.span().contains(&byte).then(|| name.to_string());
        inner.map(|inner| format!("{name}.{inner}")).or_else(own)
    })
}

fn unknown_key(path: &str, known_here: &[&str]) -> String {
    let path = &path[..path.floor_char_boundary(MAX_QUOTED_CHARS)];
    let (heading, key) = path.rsplit_once('.').unwrap_or(("", path));
    let homes = homes_of(key);
    let hint = if !homes.is_empty() {
        format!("it belongs {}", homes.join(" or "))
    } else if let Some(meant) = text::closest(key, known_here.iter().copied()) {
        format!("did you mean {meant}?")
    } else {
        format!("the keys are {}", known_here.join(", "))
    };
    let place = if heading.is_empty() { "at the top".into() } else { format!("under [{heading}]") };
    format!("there is no key {key} {place}; {hint}")
}

/// Where a key of this name may stand.
fn homes_of(key: &str) -> Vec<String> {
    if TOP_KEYS.contains(&key) {
        return vec!["at the top, before the first [heading]".into()];
    }
    // Some keys are written out only where they do not have their defaults.
    let mut rules = Rules { python_fuel_factor: 0, ..Rules::default() };
    rules.atlas.dictionary = Some(Vec::new());
    let mut defaults =
        serde_json::json!({"rules": rules, "grading": Grading::default(), "late": Late::default()});
    defaults["rules"]["tank"] = serde_json::json!(TankKeys::default());
    let of_games = Game::ALL.map(|game| format!("rules.{game}"));
    let headings =
        ["rules"].into_iter().chain(of_games.iter().map(String::as_str)).chain(["grading", "late"]);
    let home = |heading: &str| {
        let value = defaults.pointer(&format!("/{}", heading.replace('.', "/")))?.get(key)?;
        Some(if value.is_object() {
            format!("in the heading [{heading}.{key}]")
        } else {
            format!("under [{heading}]")
        })
    };
    headings.filter_map(home).collect()
}

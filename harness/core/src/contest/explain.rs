//! Says what is wrong with a contest file, where, and how to mend it.

use std::ops::Range;
use std::path::Path;

use serde_json::{Value, json};
use tank_games::tank::TankKeys;
use tank_games::{Game, Rules};
use toml::de::{DeTable, DeValue, Error};

use super::{Grading, Late, Rubric};
use crate::text;

const MAX_QUOTED_CHARS: usize = 100;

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
        let (span, samples) = (error.span().unwrap_or(0..0), samples());
        let Some((path, given)) = key_at(root, span.start) else {
            return Mistake::new(span, error.message());
        };
        let message = match (sample_at(&samples, &path), given) {
            (None, _) => unknown_key(&samples, &path),
            (Some(Value::Number(sample)), given)
                if !sample.is_f64()
                    && given
                        .as_integer()
                        .is_none_or(|number| number.as_str().parse::<u32>().is_err()) =>
            {
                format!("{path} must be a whole number within its limits, without quotes")
            }
            (Some(Value::Number(_)), given) if !given.is_integer() && !given.is_float() => {
                format!("{path} must be a number, without quotes")
            }
            (Some(Value::Bool(_)), _) => format!("{path} must be true or false, without quotes"),
            (Some(Value::String(_)), given) if !given.is_str() => {
                format!("{path} must be text in quotes")
            }
            (Some(Value::Array(_)), given) if !given.is_array() => {
                format!("{path} must be a list in brackets, such as [\"a\", \"b\"]")
            }
            (Some(Value::Object(_)), given) if !given.is_table() => {
                format!("{path} must be a heading in square brackets, with keys under it")
            }
            _ => format!("{path}: {}", error.message()),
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

/// The dotted key that starts at this byte, or whose value holds it, and that value.
fn key_at<'a, 'i>(table: &'a DeTable<'i>, byte: usize) -> Option<(String, &'a DeValue<'i>)> {
    table.iter().find_map(|(key, value)| {
        let inner = match value.get_ref() {
            _ if key.span().start == byte => None,
            DeValue::Table(inner) => key_at(inner, byte),
            DeValue::Array(items) => {
                items.iter().find_map(|item| key_at(item.get_ref().as_table()?, byte))
            }
            _ => None,
        };
        let is_own = key.span().start == byte || value.span().contains(&byte);
        let inner = inner.map(|(path, value)| (format!("{}.{path}", key.get_ref()), value));
        inner.or_else(|| is_own.then(|| (key.get_ref().to_string(), value.get_ref())))
    })
}

/// Every key of a contest file, with a value of its type.
fn samples() -> Value {
    let mut all = json!({
        "version": 0, "game": "", "seed": "", "entries": "", "teams": "", "overrides": "", "starter": "",
        "matches": 0, "matches_each": 0, "finals": 0, "finals_matches": 0, "qualify": false, "disqualified": [],
        "rules": Rules::default(), "grading": Grading::default(), "rubric": Rubric::default(), "late": Late::default(),
    });
    // Stored rules leave these out while they have their defaults.
    all["late"]["percent_per_day"] = 0.0.into();
    let rules = &mut all["rules"];
    (rules["python_fuel_factor"], rules["atlas"]["dictionary"]) = (json!(0), json!(""));
    (rules["java_fuel_factor"], rules["languages"]) = (json!(0), json!([]));
    for (key, _) in json!(TankKeys::default()).as_object().into_iter().flatten() {
        rules["tank"].as_object_mut().map(|tank| tank.entry(key).or_insert(json!(0)));
    }
    all["rubric"]["challenges"] = json!([{ "points": 0.0, "game": "", "opponent": "", "percent": 0.0, "matches": 0, "draws": "" }]);
    all
}

fn sample_at<'a>(samples: &'a Value, path: &str) -> Option<&'a Value> {
    path.split_terminator('.')
        .try_fold(samples, |table, key| table.get(0).unwrap_or(table).get(key))
}

fn unknown_key(samples: &Value, path: &str) -> String {
    let path = &path[..path.floor_char_boundary(MAX_QUOTED_CHARS)];
    let (heading, key) = path.rsplit_once('.').unwrap_or(("", path));
    let table =
        sample_at(samples, heading).and_then(|table| table.get(0).unwrap_or(table).as_object());
    let known = Vec::from_iter(table.into_iter().flatten().map(|(key, _)| key.as_str()));
    let of_games = Game::ALL.map(|game| format!("rules.{game}"));
    let headings = ["", "rules"]
        .into_iter()
        .chain(of_games.iter().map(String::as_str))
        .chain(["grading", "rubric", "late"]);
    let home = |heading: &str| {
        Some(match sample_at(samples, heading)?.get(key)? {
            Value::Object(_) => {
                format!("in the heading [{}]", format!("{heading}.{key}").trim_start_matches('.'))
            }
            _ if heading.is_empty() => "at the top, before the first [heading]".into(),
            _ => format!("under [{heading}]"),
        })
    };
    let homes = Vec::from_iter(headings.filter_map(home));
    let hint = if !homes.is_empty() {
        format!("it belongs {}", homes.join(" or "))
    } else if let Some(meant) = text::closest(key, known.iter().copied()) {
        format!("did you mean {meant}?")
    } else {
        format!("the keys are {}", known.join(", "))
    };
    let place = if heading.is_empty() { "at the top".into() } else { format!("under [{heading}]") };
    format!("there is no key {key} {place}; {hint}")
}

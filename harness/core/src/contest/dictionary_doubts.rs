//! Lines of a dictionary that are likely more, or less, than a place's name.
//!
//! They are warned of and not refused, since any text may be a place in an instructor's game.

use crate::text::counted;

/// A line made only of these is a column's title.
const TITLE_WORDS: [&str; 34] = [
    "all",
    "and",
    "area",
    "capital",
    "capitals",
    "cities",
    "city",
    "code",
    "column",
    "common",
    "countries",
    "country",
    "en",
    "english",
    "label",
    "list",
    "location",
    "name",
    "names",
    "nation",
    "of",
    "official",
    "or",
    "place",
    "places",
    "province",
    "region",
    "short",
    "state",
    "states",
    "territory",
    "the",
    "town",
    "world",
];
/// What sets a code or a remark apart from a name.
const DIVIDERS: [&str; 12] = ["(", "[", "{", "<", "（", "|", "#", ":", "=", " - ", " – ", " — "];

/// A warning for each kind of doubt, which shows a line of that kind.
pub fn doubts(names: &[String]) -> Vec<String> {
    let title = names.iter().find(|name| is_title(name)).map(|line| {
        format!(
            "the dictionary's line {line:?} looks like a header, but is played as a place; remove it, or start it with #"
        )
    });
    // A few real names have capitals, such as Washington DC.
    let has_codes = 2 * names.iter().filter(|name| has_code(name)).count() > names.len();
    let has_more = |name: &&String| has_divided_letters(name) || (has_codes && has_code(name));
    let with_more: Vec<&String> = names.iter().filter(has_more).collect();
    let more = with_more.first().map(|line| {
        format!(
            "{} more than a name, as {line:?} does, and all its letters are played: {}; keep only the names",
            counted(with_more.len(), "line of the dictionary seems to hold", "lines of the dictionary seem to hold"),
            tank_games::atlas::key(line)
        )
    });
    title.into_iter().chain(more).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_title(name: &str) -> bool {
    words(name).all(|word| TITLE_WORDS.iter().any(|title| title.eq_ignore_ascii_case(word)))
}

/// Only letters count in a name, so `1: Peru` is harmless.
fn has_divided_letters(name: &str) -> bool {
    let mut halves = DIVIDERS.iter().filter_map(|divider| name.split_once(divider));
    let starts_with_remark = name.starts_with(['(', '[', '{', '<']);
    halves.any(|(a, b)| {
        (starts_with_remark || words(a).next().is_some()) && words(b).next().is_some()
    })
}

/// Such as `BE Belgium` or `Belgium, BEL`.
fn has_code(name: &str) -> bool {
    let is_code =
        |word: &str| (2..=3).contains(&word.len()) && word.bytes().all(|c| c.is_ascii_uppercase());
    let ends = [words(name).next(), words(name).last()];
    name.contains(char::is_lowercase) && ends.into_iter().flatten().any(is_code)
}

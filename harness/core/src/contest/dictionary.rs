//! An instructor's list of places.

use std::path::Path;

use tank_games::atlas::{Dictionary, MAX_NAME_BYTES, MAX_NAMES, Place, key};

pub use super::dictionary_doubts::doubts;
use crate::error::{Context, Result, ensure};
use crate::files::Input;
use crate::text;

const FILE: Input =
    Input { noun: "dictionary", max_mib: 64, fix: "a dictionary is a text file, one name a line" };
/// What a spreadsheet or an old editor leaves around a name.
const PADDING: [char; 5] = [',', ';', '"', '\u{feff}', '\u{1a}'];

/// The names in a file, as `AtlasRules::dictionary` holds them: one for each key, in its order,
/// so that how the list was saved leaves no trace in a replay.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let shown = path.display();
    names_in(&FILE.read_text(path)?).with_context(|| format!("cannot use {shown} as a dictionary"))
}

fn names_in(text: &str) -> Result<Vec<String>> {
    ensure!(
        !text.starts_with(r"{\rtf") && !text.starts_with("%PDF") && !text.contains('\0'),
        "it is not plain text; save it as a .txt file, one name a line"
    );
    let mut names = Vec::new();
    let lines = text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}']));
    for (number, line) in (1..).zip(lines) {
        names.extend(name_on(line).with_context(|| format!("line {number}"))?);
        // Enough for the list to be refused.
        if names.len() > MAX_NAMES {
            break;
        }
    }
    let divided: Vec<&String> = names.iter().filter(|name| has_columns(name)).collect();
    ensure!(
        divided.len() * 2 <= names.len(),
        "most lines are divided into columns, as {:?} is; keep only the column of names, \
        or put a space after a comma that is part of a name",
        divided[0]
    );
    let dictionary = Dictionary::new(names.iter().map(String::as_str))?;
    Ok(dictionary.places().iter().map(|place| place.name.clone()).collect())
}

/// A spreadsheet writes `Peru,Lima`, and a person `Korea, Republic of`.
fn has_columns(line: &str) -> bool {
    line.split([',', ';']).skip(1).any(|cell| !cell.starts_with(' '))
}

/// `None` for a comment, or a line without letters.
fn name_on(line: &str) -> Result<Option<String>> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || PADDING.contains(&c));
    if line.starts_with('#') || key(line).is_empty() {
        return Ok(None);
    }
    ensure!(!line.contains('\t'), "a tab divides it into columns; keep only the column of names");
    // Past this many words it is too long whatever they are, and the rest need not be tidied.
    let words = Vec::from_iter(line.split_whitespace().take(MAX_NAME_BYTES)).join(" ");
    let name = text::composed(&words);
    Ok(Some(Place::new(&name)?.name))
}

//! An instructor's list of places.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tank_games::atlas::{Dictionary, Place, key};
use unicode_normalization::UnicodeNormalization;

use crate::text;

const MAX_FILE_MIB: u64 = 64;
/// What a spreadsheet or an old editor leaves around a name.
const PADDING: [char; 5] = [',', ';', '"', '\u{feff}', '\u{1a}'];

/// The names in a file, as `AtlasRules::dictionary` holds them: one for each key, in its order,
/// so that how the list was saved leaves no trace in a replay.
pub fn read(path: &Path) -> Result<Vec<String>> {
    let shown = path.display();
    ensure!(path.exists(), "there is no dictionary {shown}; check the path");
    ensure!(!path.is_dir(), "{shown} is a folder; a dictionary is a text file, one name a line");
    let mut bytes = Vec::new();
    let most = MAX_FILE_MIB << 20;
    let length = fs_err::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= most, "{shown} is over {MAX_FILE_MIB} MiB; use a shorter list");
    names_in(&text::decode(&bytes)).with_context(|| format!("cannot use {shown} as a dictionary"))
}

fn names_in(text: &str) -> Result<Vec<String>> {
    ensure!(
        !text.starts_with(r"{\rtf") && !text.starts_with("%PDF") && !text.contains('\0'),
        "it is not plain text; save it as a .txt file, one name a line"
    );
    let mut names = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r', '\u{2028}', '\u{2029}'])) {
        names.extend(name_on(line).with_context(|| format!("line {number}"))?);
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
    let name: String = Vec::from_iter(line.split_whitespace()).join(" ").nfc().collect();
    Ok(Some(Place::new(&name)?.name))
}

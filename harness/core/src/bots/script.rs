//! A bot in a source language. Its other files are joined to its main file, so that it is stored,
//! hashed and handed in as one.

use std::collections::BTreeMap;

use tank_arena::Script;
use tank_games::{Game, Language};

use super::{BotFile, Format, Rejection};
use crate::languages::{self, Folder, MAX_FILES, with_plain_line_ends};
use crate::text;

/// For all its files together.
pub const MAX_SCRIPT_BYTES: usize = 128 << 10;
const MAX_PATH_BYTES: usize = 120;
/// A comment with this and a path starts each further file. The number is the format's version.
const FILE_MARK: &str = "---- tank-harness 1, file: ";

/// What comes before the path of each further file.
pub fn mark(language: Language) -> String {
    format!("\n{} {FILE_MARK}", languages::reader(language).comment_mark())
}

pub(crate) fn read(language: Language, file: Vec<u8>) -> Result<Script, Rejection> {
    let refuse = |reason: &str| Err(Rejection::refused(reason));
    if file.len() > MAX_SCRIPT_BYTES {
        let limit = MAX_SCRIPT_BYTES >> 10;
        return refuse(&format!(
            "it is past the limit of {limit} KiB for a script; make it shorter"
        ));
    }
    if file.starts_with(b"\0asm") {
        return refuse("it is a WebAssembly module; rename it to end in .wasm");
    }
    let (whole, mark) = (script_text(language, &file)?, mark(language));
    if whole.contains('\0') {
        return refuse("it is not plain text; save it from your editor as UTF-8");
    }
    let mut parts = whole.split(&mark);
    let text = parts.next().unwrap_or_default().to_owned();
    let modules = parts.map(|part| part.split_once('\n').unwrap_or((part, "")));
    let modules = Vec::from_iter(modules.map(|(path, text)| (path.to_owned(), text.to_owned())));
    if modules.len() >= MAX_FILES || modules.iter().any(|(path, _)| path.len() > MAX_PATH_BYTES) {
        return refuse(&format!(
            "a bot may have {MAX_FILES} files, with paths of up to {MAX_PATH_BYTES} bytes; use fewer or shorter ones"
        ));
    }
    let games = games_of(language, &file);
    if games.is_empty() {
        let (what, lines) = (plays_nothing(language), lines_for_games(language));
        return refuse(&format!("it {what}; start it with {lines}"));
    }
    Ok(Script { language, file, text, modules, games })
}

/// As its runtime is given it.
pub fn script_text(language: Language, file: &[u8]) -> Result<String, Rejection> {
    languages::reader(language).decode(file).map_err(Rejection::refused)
}

/// The text of its main file, even if that would be refused.
pub(crate) fn main_text(language: Language, file: &[u8]) -> String {
    let text = with_plain_line_ends(&text::decode(&file[..file.len().min(MAX_SCRIPT_BYTES)]));
    text.split(&mark(language)).next().unwrap_or_default().into()
}

/// What a script's runtime calls its main file. `None` for a module, and for what is refused.
pub fn main_file_in_errors(file: &BotFile) -> Option<&'static str> {
    let Format::Script(language) = file.format else { return None };
    Some(read(language, file.bytes.clone()).ok()?.main_file())
}

/// Those of its main file or, if that leaves it to the others, theirs.
pub(crate) fn games_of(language: Language, file: &[u8]) -> Vec<Game> {
    let reader = languages::reader(language);
    let own = reader.games(&main_text(language, file));
    let whole = || script_text(language, file).unwrap_or_default();
    if own.is_empty() && file.len() <= MAX_SCRIPT_BYTES { reader.games(&whole()) } else { own }
}

/// For a file whose name does not say that it is a script.
pub(crate) fn language_of_text(file: &[u8]) -> Option<Language> {
    let is_its = |&language: &Language| !games_of(language, file).is_empty();
    Language::ALL.into_iter().filter(|_| !file.starts_with(b"\0asm")).find(is_its)
}

/// Such as "imports no game".
pub(crate) fn plays_nothing(language: Language) -> &'static str {
    languages::reader(language).words(Game::default()).plays_nothing
}

/// Such as "`import tank`, `import snark` or `import atlas`".
pub(crate) fn lines_for_games(language: Language) -> String {
    let [others @ .., last] =
        Game::ALL.map(|game| format!("`{}`", languages::reader(language).line_for(game)));
    format!("{} or {last}", others.join(", "))
}

/// The other files that a main file needs, by path. One that is joined to its files already needs none.
pub(crate) fn modules_of(
    language: Language,
    main: &[u8],
    folder: &dyn Folder,
) -> BTreeMap<String, Vec<u8>> {
    let reader = languages::reader(language);
    let text = (main.len() <= MAX_SCRIPT_BYTES).then(|| reader.decode(main).ok()).flatten();
    let paths = text
        .filter(|text| !text.contains(&mark(language)))
        .map(|text| reader.modules(&text, folder));
    paths
        .into_iter()
        .flatten()
        .filter_map(|path| folder.read(&path).map(|file| (path, file)))
        .collect()
}

/// A script that needs no other file keeps its bytes.
pub(crate) fn joined(
    language: Language,
    main: Vec<u8>,
    modules: &BTreeMap<String, Vec<u8>>,
) -> Vec<u8> {
    if modules.is_empty() {
        return main;
    }
    let (reader, mark) = (languages::reader(language), mark(language));
    let text = |file: &[u8]| reader.decode(file).unwrap_or_else(|_| main_text(language, file));
    let mut whole = text(&main);
    whole.extend(modules.iter().map(|(path, file)| format!("{mark}{path}\n{}", text(file))));
    // This mark says that it is UTF-8 now, whatever a coding line says.
    [if whole.is_ascii() { "" } else { "\u{feff}" }, &whole].concat().into()
}

pub(crate) fn with_imports(language: Language, main: Vec<u8>, folder: &dyn Folder) -> Vec<u8> {
    let modules = modules_of(language, &main, folder);
    joined(language, main, &modules)
}

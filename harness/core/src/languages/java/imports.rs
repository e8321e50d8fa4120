//! The files that a source may need. Java finds a class of the same package without an import, so
//! any name with a capital may be one.

use std::collections::BTreeSet;

use super::tokens::MAX_HEAD;

/// A project has the SDK in this folder, for its editor. A match uses the harness's own.
const SDK_FOLDER: &str = "tankharness/";
const MAX_FOLDERS: usize = 16;

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

fn is_class(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// As a folder, the package of the qualified name that starts these words.
fn package_at(words: &[&str]) -> String {
    let parts = words.chunks_exact(2).take(MAX_HEAD).scan(true, |goes_on, pair| {
        (std::mem::replace(goes_on, pair[1] == ".") && !is_class(pair[0]) && pair[0] != "*")
            .then_some(pair[0])
    });
    parts.map(|part| format!("{part}/")).collect()
}

/// Only the main file's own package and those below it are looked in.
pub(super) fn paths(path: &str, words: &[&str]) -> Vec<String> {
    let after = |keyword: &'static str| {
        let places = (1..words.len()).filter(move |&at| words[at - 1] == keyword);
        places.map(|at| package_at(&words[at + usize::from(words[at] == "static")..]))
    };
    let (own, package) = (folder_of(path), after("package").next().unwrap_or_default());
    let root = package.strip_suffix(own).unwrap_or(&package);
    let is_plain =
        |folder: &String| folder.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '/');
    let imported = after("import")
        .filter(is_plain)
        .filter_map(|folder| Some(folder.strip_prefix(root)?.to_owned()));
    let imported = imported.filter(|folder| folder != SDK_FOLDER && !folder.starts_with("java/"));
    let folders = BTreeSet::from_iter(imported.take(MAX_FOLDERS).chain([own.into()]));
    let names = BTreeSet::from_iter(words.iter().filter(|word| is_class(word)));
    folders
        .iter()
        .flat_map(|folder| names.iter().map(move |name| format!("{folder}{name}.java")))
        .collect()
}

/// So a copy such as `Old.java`, whose class is still `Bot`, does not take `Bot.java` in.
pub(super) fn own_paths(path: &str, words: &[&str]) -> Vec<String> {
    let mut depth = 0;
    let declared = words.windows(2).filter(|pair| {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        depth == 0 && matches!(pair[0], "class" | "interface" | "enum" | "record")
    });
    declared.map(|pair| format!("{}{}.java", folder_of(path), pair[1])).collect()
}

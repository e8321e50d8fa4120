//! Finds the file that each `bot.toml` names.

use std::collections::HashMap;

use tank_games::Language;

use super::listing::Kind;
use super::names;
use crate::text::folded;

const MANIFEST: &str = "bot.toml";
const MAX_MANIFEST_BYTES: u64 = 64 << 10;

/// By folder, which ends in `/` unless it is the top, the path of its bot.
pub(super) struct Projects(HashMap<String, String>);

impl Projects {
    /// The first `most` projects among these paths, of those that hold their bot.
    pub(super) fn among<'a>(
        files: impl Iterator<Item = (&'a str, &'a Kind)> + Clone,
        most: usize,
    ) -> Self {
        let is_manifest =
            |path: &str| names::file_name(path) == MANIFEST && !names::is_ignored(path);
        let manifests = files.clone().filter(|(path, _)| is_manifest(path)).take(most);
        let wanted = HashMap::<_, _>::from_iter(manifests.filter_map(|(path, kind)| {
            Some((path.strip_suffix(MANIFEST)?, file_key(&named_file(kind)?)))
        }));
        let mut paths = Vec::from_iter(files.map(|(path, _)| path));
        // Cargo's own build counts only where `harness build` has left none.
        paths.sort_by_key(|path| names::build_rank(path));
        let mut projects = HashMap::new();
        for (path, folder) in
            paths.iter().flat_map(|path| folders_of(path).map(move |folder| (path, folder)))
        {
            let inside = &path[folder.len()..];
            let file =
                if inside.starts_with("target/") { names::file_name(inside) } else { inside };
            if wanted.get(folder).is_some_and(|own| *own == file_key(file)) {
                projects.entry(folder.to_owned()).or_insert_with(|| path.to_string());
            }
        }
        Projects(projects)
    }

    /// The folder of the outermost project that holds the file. One inside that is a backup.
    pub(super) fn around<'a>(&self, path: &'a str) -> Option<&'a str> {
        folders_of(path).find(|folder| self.0.contains_key(*folder))
    }

    pub(super) fn names(&self, path: &str) -> bool {
        self.around(path).is_some_and(|folder| self.0[folder] == path)
    }
}

fn named_file(manifest: &Kind) -> Option<String> {
    let Kind::File { location: Ok(location), .. } = manifest else { return None };
    let keys: toml::Table =
        location.read_text(MAX_MANIFEST_BYTES)?.replace('\r', "\n").parse().ok()?;
    let is_its = |language: &Language| {
        keys.get("language").and_then(toml::Value::as_str) == Some(language.info().name)
    };
    Some(match Language::ALL.into_iter().find(is_its) {
        Some(language) => language.info().main_file.into(),
        None => format!("{}.wasm", keys.get("name")?.as_str()?),
    })
}

/// From the top down.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once("").chain(path.match_indices('/').map(|(at, _)| &path[..=at]))
}

/// Cargo writes a package's hyphens as underscores.
fn file_key(name: &str) -> String {
    folded(name).replace('_', "-")
}

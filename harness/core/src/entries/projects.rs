//! Tells a project's own bot, which its `bot.toml` names, from the other files beside it.

use std::collections::{HashMap, HashSet};

use super::listing::Kind;
use super::names;
use crate::bots::PROJECT_SCRIPT;
use crate::text::folded;

const MANIFEST: &str = "bot.toml";
const MAX_MANIFEST_BYTES: u64 = 64 << 10;

/// By folder, which ends in `/` unless it is the top, the name of its bot's file.
pub(super) struct Projects(HashMap<String, String>);

impl Projects {
    /// The first `most` projects among these paths, of those that hold their bot.
    pub(super) fn among<'a>(
        files: impl Iterator<Item = (&'a str, &'a Kind)> + Clone,
        most: usize,
    ) -> Self {
        let manifests = files
            .clone()
            .filter(|(path, _)| names::file_name(path) == MANIFEST && !names::is_ignored(path));
        let project = |(path, kind): (&str, &Kind)| {
            let Kind::File { location: Ok(location), .. } = kind else { return None };
            let text = location.read_text(MAX_MANIFEST_BYTES)?.replace('\r', "\n");
            let manifest: toml::Table = text.parse().ok()?;
            let own = match manifest.get("language").and_then(|it| it.as_str()) {
                Some("python") => PROJECT_SCRIPT.to_owned(),
                _ => file_key(manifest.get("name")?.as_str()?) + ".wasm",
            };
            Some((path.strip_suffix(MANIFEST)?.to_owned(), own))
        };
        let mut projects = Projects(manifests.take(most).filter_map(project).collect());
        let around = files.flat_map(|(path, _)| projects.around(path));
        let built: HashSet<String> = around.filter(|it| it.1).map(|it| it.0.to_owned()).collect();
        projects.0.retain(|folder, _| built.contains(folder));
        projects
    }

    /// In one student's files, a project's bot also comes before those that lie outside any project.
    pub(super) fn remoteness_in_submission(&self, path: &str) -> usize {
        let is_outside = !self.0.is_empty() && self.around(path).next().is_none();
        self.remoteness(path) + usize::from(is_outside)
    }

    /// In how many projects the file lies without being their own bot.
    pub(super) fn remoteness(&self, path: &str) -> usize {
        self.around(path).filter(|&(_, is_own)| !is_own).count()
    }

    /// The folder of each project that holds the file, and whether it is that one's bot.
    fn around<'a>(&'a self, path: &'a str) -> impl Iterator<Item = (&'a str, bool)> {
        let ends = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
        ends.filter_map(move |end| {
            let (folder, inside) = path.split_at(end);
            let own = self.0.get(folder)?;
            let file =
                if inside.starts_with("target/") { names::file_name(inside) } else { inside };
            Some((folder, file_key(file) == *own))
        })
    }
}

/// Cargo writes a package's hyphens as underscores.
fn file_key(name: &str) -> String {
    folded(name).replace('_', "-")
}

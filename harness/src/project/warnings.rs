//! What is amiss with a project's `.wasm`, though it builds and plays.

use std::path::Path;

use tank_core::text::{self, shell_word};
use walkdir::DirEntry;

use super::{Language, Project};

/// The project may be somebody else's, with any amount in `src`.
const MAX_LISTED: usize = 1_000;
/// Without WASI, these compile and print nothing.
const MUTE_MACROS: [&str; 3] = ["println!", "print!", "dbg!"];

/// Nothing, unless `wasm` is the file that a project builds.
pub fn warnings(wasm: &Path) -> Vec<String> {
    let Some(project) = project_of(wasm) else { return Vec::new() };
    let files = project.walk("src").take(MAX_LISTED).flatten();
    let sources: Vec<DirEntry> = files.filter(|file| file.file_type().is_file()).collect();
    let stale = sources.iter().find(|source| is_newer(source.path(), wasm)).map(|source| {
        format!(
            "{} is older than {}; to use your latest code, give `.` in the project, or run: harness build {}",
            wasm.display(),
            project.shown(source.path()),
            shell_word(&project.root.to_string_lossy())
        )
    });
    let mute = sources.iter().find_map(|source| mute_line(&project, source.path()));
    stale.into_iter().chain(mute).collect()
}

fn project_of(wasm: &Path) -> Option<Project> {
    let wasm = super::manifest::absolute(wasm).ok()?;
    let project = Project::find(wasm.parent()?).ok()?;
    (project.language.script().is_none() && project.bot_path() == wasm).then_some(project)
}

fn is_newer(source: &Path, wasm: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    modified(source).zip(modified(wasm)).is_some_and(|(source, wasm)| source > wasm)
}

fn mute_line(project: &Project, source: &Path) -> Option<String> {
    if project.language != Language::Rust || !tank_core::files::has_extension(source, "rs") {
        return None;
    }
    let code = text::decode(&tank_core::bots::read_file(source).ok()?);
    // Tests run on the student's own machine, where printing works.
    let is_test = |line: &str| ["#[cfg(test)]", "#[test]"].contains(&line.trim());
    (1..).zip(code.lines().take_while(|line| !is_test(line))).find_map(|(number, line)| {
        let code = line.split("//").next()?;
        let name = MUTE_MACROS.iter().find(|name| code.contains(*name))?;
        let file = project.shown(source);
        Some(format!("{file}:{number}: `{name}` prints nothing in a match; write `log!` instead"))
    })
}

impl Project {
    fn shown(&self, file: &Path) -> String {
        file.strip_prefix(&self.root).unwrap_or(file).display().to_string()
    }
}

//! Where the harness looks for the files that come with it: the runtimes, the editor and the manual.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use etcetera::{BaseStrategy, choose_base_strategy};
use tank_arena::RuntimeFile;
use tank_games::Language;

use super::output;

pub(super) fn editor() -> Result<Option<Vec<u8>>> {
    Ok(locate("HARNESS_EDITOR", "editor", "workbench-editor.js").map(fs_err::read).transpose()?)
}

pub(super) fn find() -> HashMap<Language, RuntimeFile> {
    let find = |language: Language| {
        let name = language.info().name;
        let variable = format!("HARNESS_{}_RUNTIME", name.to_uppercase());
        Some((language, RuntimeFile(locate(&variable, name, &language.runtime_file())?)))
    };
    Language::ALL.into_iter().filter_map(find).collect()
}

pub(super) fn announce_compiling(language: Language) {
    output::note(format!("Compiling {language} for this computer. That can take a minute, once."));
}

/// The first page of its site.
pub(super) fn manual() -> Option<PathBuf> {
    search("runtimes", Path::new("manual").join("index.html"))
}

/// The real file, if it was started through a link.
pub(super) fn program() -> Option<PathBuf> {
    std::env::current_exe().and_then(|path| path.canonicalize()).ok()
}

fn locate(variable: &str, build_folder: &str, name: &str) -> Option<PathBuf> {
    if let Some(path) = std::env::var_os(variable) {
        return (!path.is_empty()).then(|| path.into());
    }
    search(build_folder, name)
}

/// Never one in the current folder, which may hold other people's files.
fn search(build_folder: &str, name: impl AsRef<Path>) -> Option<PathBuf> {
    let program = program();
    let above = |levels| program.as_ref()?.ancestors().nth(levels);
    let within = |folder: &Path| Some(folder.join(&name)).filter(|file| file.is_file());
    // Where runtime/build.sh leaves it, seen from target/release/harness.
    let built =
        || within(&above(2).filter(|folder| folder.ends_with("target"))?.join(build_folder));
    let installed = || within(&choose_base_strategy().ok()?.data_dir().join("tank-harness"));
    above(1).and_then(within).or_else(built).or_else(installed)
}

//! Where the harness looks for what runtime/build.sh makes: each language's runtime, and the workbench's editor.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use etcetera::{BaseStrategy, choose_base_strategy};
use tank_arena::RuntimeFile;
use tank_games::Language;

use super::output;

#[cfg(feature = "built-in-python")]
const BUILT_IN: &[(Language, &[u8])] =
    &[(Language::Python, include_bytes!(env!("HARNESS_PYTHON_RUNTIME")))];
#[cfg(not(feature = "built-in-python"))]
const BUILT_IN: &[(Language, &[u8])] = &[];

#[cfg(feature = "built-in-python")]
const BUILT_IN_EDITOR: Option<&[u8]> = Some(include_bytes!(env!("HARNESS_EDITOR")));
#[cfg(not(feature = "built-in-python"))]
const BUILT_IN_EDITOR: Option<&[u8]> = None;

pub(super) fn editor() -> Result<Option<Vec<u8>>> {
    Ok(match locate("HARNESS_EDITOR", "python", "workbench-editor.js", BUILT_IN_EDITOR) {
        Some(RuntimeFile::At(path)) => Some(fs_err::read(path)?),
        Some(RuntimeFile::InProgram(bytes)) => Some(bytes.into()),
        None => None,
    })
}

pub(super) fn find() -> HashMap<Language, RuntimeFile> {
    let find = |language: Language| {
        let variable = format!("HARNESS_{}_RUNTIME", language.info().name.to_uppercase());
        let built_in = BUILT_IN.iter().find(|(own, _)| *own == language).map(|(_, bytes)| *bytes);
        Some((
            language,
            locate(&variable, language.info().name, &language.runtime_file(), built_in)?,
        ))
    };
    Language::ALL.into_iter().filter_map(find).collect()
}

pub(super) fn announce_compiling(language: Language) {
    output::note(format!("Compiling {language} for this computer. That can take a minute, once."));
}

/// Never one in the current folder, which may hold other people's files.
fn locate(
    variable: &str,
    build_folder: &str,
    name: &str,
    built_in: Option<&'static [u8]>,
) -> Option<RuntimeFile> {
    if let Some(path) = std::env::var_os(variable) {
        return (!path.is_empty()).then(|| RuntimeFile::At(path.into()));
    }
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
    let above = |levels| program.as_ref()?.ancestors().nth(levels);
    let within =
        |folder: &Path| Some(folder.join(name)).filter(|file| file.is_file()).map(RuntimeFile::At);
    // Where runtime/build.sh leaves it, seen from target/release/harness.
    let built =
        || within(&above(2).filter(|folder| folder.ends_with("target"))?.join(build_folder));
    let installed = || within(&choose_base_strategy().ok()?.data_dir().join("tank-harness"));
    let beside = above(1).and_then(within);
    beside.or(built_in.map(RuntimeFile::InProgram)).or_else(built).or_else(installed)
}

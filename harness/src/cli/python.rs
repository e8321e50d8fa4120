//! Where the harness looks for what runtime/build.sh makes: its Python, and the workbench's editor.

use std::path::PathBuf;

use anyhow::Result;
use etcetera::BaseStrategy;
use tank_arena::{Python, RuntimeFile};
use tank_core::bots::RUNTIME_FILE;

use super::output;

const COMPILING: &str = "Compiling Python for this computer. That takes a minute or two, once.";

#[cfg(feature = "built-in-python")]
const BUILT_IN: Option<&[u8]> = Some(include_bytes!(env!("HARNESS_PYTHON_RUNTIME")));
#[cfg(not(feature = "built-in-python"))]
const BUILT_IN: Option<&[u8]> = None;

#[cfg(feature = "built-in-python")]
const BUILT_IN_EDITOR: Option<&[u8]> = Some(include_bytes!(env!("HARNESS_EDITOR")));
#[cfg(not(feature = "built-in-python"))]
const BUILT_IN_EDITOR: Option<&[u8]> = None;

pub(super) fn editor() -> Result<Option<Vec<u8>>> {
    Ok(match locate("HARNESS_EDITOR", "workbench-editor.js", BUILT_IN_EDITOR) {
        Some(RuntimeFile::At(path)) => Some(fs_err::read(path)?),
        Some(RuntimeFile::InProgram(bytes)) => Some(bytes.into()),
        None => None,
    })
}

pub(super) fn find() -> Python {
    let runtime = locate("HARNESS_PYTHON_RUNTIME", RUNTIME_FILE, BUILT_IN);
    Python { runtime, before_compiling: Some(|| output::note(COMPILING)) }
}

/// Never one in the current folder, which may hold other people's files.
fn locate(variable: &str, name: &str, built_in: Option<&'static [u8]>) -> Option<RuntimeFile> {
    if let Some(path) = std::env::var_os(variable) {
        return (!path.is_empty()).then(|| RuntimeFile::At(path.into()));
    }
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
    let folder = |levels| Some(program.as_ref()?.ancestors().nth(levels)?.to_owned());
    let within = |folder: Option<PathBuf>| {
        Some(folder?.join(name)).filter(|file| file.is_file()).map(RuntimeFile::At)
    };
    let installed =
        etcetera::choose_base_strategy().ok().map(|it| it.data_dir().join("tank-harness"));
    within(folder(1))
        .or(built_in.map(RuntimeFile::InProgram))
        // Where runtime/build.sh leaves it, seen from target/release/harness.
        .or_else(|| {
            within(folder(2).filter(|it| it.ends_with("target")).map(|it| it.join("python")))
        })
        .or_else(|| within(installed))
}

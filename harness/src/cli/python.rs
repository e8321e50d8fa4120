//! Where the harness looks for its Python runtime.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tank_arena::{Python, RuntimeFile};
use tank_core::bots::RUNTIME_FILE;

use super::output;

const VARIABLE: &str = "HARNESS_PYTHON_RUNTIME";
const COMPILING: &str = "Compiling Python for this computer. That takes a minute or two, once.";

#[cfg(feature = "built-in-python")]
const BUILT_IN: Option<&[u8]> = Some(include_bytes!(env!("HARNESS_PYTHON_RUNTIME")));
#[cfg(not(feature = "built-in-python"))]
const BUILT_IN: Option<&[u8]> = None;

pub(super) fn find() -> Python {
    let runtime = match std::env::var_os(VARIABLE) {
        Some(path) => (!path.is_empty()).then(|| RuntimeFile::At(path.into())),
        None => usual_runtime(),
    };
    Python { runtime, before_compiling: Some(|| output::note(COMPILING)) }
}

/// Never one in the current folder, which may hold other people's files.
fn usual_runtime() -> Option<RuntimeFile> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).ok();
    let folder = |levels| Some(program.as_ref()?.ancestors().nth(levels)?.to_owned());
    let within = |folder: Option<PathBuf>| {
        Some(folder?.join(RUNTIME_FILE)).filter(|file| file.is_file()).map(RuntimeFile::At)
    };
    let installed =
        etcetera::choose_base_strategy().ok().map(|it| it.data_dir().join("tank-harness"));
    within(folder(1))
        .or(BUILT_IN.map(RuntimeFile::InProgram))
        // Where runtime/build.sh leaves it, seen from target/release/harness.
        .or_else(|| {
            within(folder(2).filter(|it| it.ends_with("target")).map(|it| it.join("python")))
        })
        .or_else(|| within(installed))
}

//! Plays scripts. All of them share one compiled interpreter, and each has a snapshot of its own.

mod imports;
mod loader;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
pub(super) use imports::define;
use tank_admission::limits::MAX_FILE_BYTES;
use tank_admission::python;
use tank_games::Game;

use super::compile::Trust;
use super::snapshot::Snapshot;
use super::{Compiled, Program, Sandbox};
use crate::{LoadError, sha256_hex};

/// With less, an ordinary script would fail for the contest's doing and not for its own.
const MIN_MEMORY_MIB: u32 = 32;

/// The interpreter that plays scripts.
#[derive(Clone, Debug, Default)]
pub struct Python {
    /// Without one, no script is graded.
    pub runtime: Option<RuntimeFile>,
    /// Called before the runtime is compiled, which takes long and is then cached.
    pub before_compiling: Option<fn()>,
}

#[derive(Clone, Debug)]
pub enum RuntimeFile {
    At(PathBuf),
    InProgram(&'static [u8]),
}

impl RuntimeFile {
    pub fn read(&self) -> Result<Vec<u8>> {
        let path = match self {
            RuntimeFile::InProgram(bytes) => return Ok(bytes.to_vec()),
            RuntimeFile::At(path) => path,
        };
        let read = || -> Result<Vec<u8>> {
            let file = path.metadata()?;
            ensure!(file.is_file() && file.len() <= MAX_FILE_BYTES as u64, "it is no runtime");
            Ok(std::fs::read(path)?)
        };
        read().with_context(|| format!("cannot read the Python runtime {}", path.display()))
    }
}

/// A `.py` file, and what was read from it.
pub struct Script {
    pub file: Vec<u8>,
    /// With `\n` at the end of each line.
    pub text: String,
    /// At least one.
    pub games: Vec<Game>,
}

/// What `python_v1.read` can give.
pub(crate) struct Sources {
    pub runtime: Arc<Runtime>,
    pub script: Script,
}

impl Sources {
    fn read(&self, name: &str) -> Option<Cow<'_, [u8]>> {
        let games = || Vec::from_iter(self.script.games.iter().map(|game| game.name())).join(" ");
        Some(match name {
            "__main__" => self.script.text.as_bytes().into(),
            "__games__" => games().into_bytes().into(),
            _ => self.runtime.compiled.wasm[self.runtime.library.get(name)?.clone()].into(),
        })
    }
}

pub(crate) struct Runtime {
    pub sha256: String,
    compiled: Arc<Compiled>,
    library: HashMap<String, Range<usize>>,
}

/// The runtime, and its memory once it has started. It is made when the first script is loaded.
pub(super) type Booted = OnceLock<Result<(Arc<Runtime>, Arc<Snapshot>), String>>;

impl Sandbox {
    pub(crate) fn load_script(
        &self,
        script: Script,
        fuel_factor: u32,
    ) -> Result<Program, LoadError> {
        let booted = self.booted.get_or_init(|| self.boot().map_err(|error| format!("{error:#}")));
        let (runtime, start) = booted.clone().map_err(LoadError::NotGraded)?;
        let sources = Arc::new(Sources { runtime, script });
        let (snapshot, fuel_spent) = loader::prepare(self, &sources, start, fuel_factor)?;
        let mut program = Program::of_script(sources, Some(snapshot));
        program.fuel_factor = fuel_factor.into();
        program.start_up_fuel -= fuel_spent / program.fuel_factor;
        Ok(program)
    }

    fn boot(&self) -> Result<(Arc<Runtime>, Arc<Snapshot>)> {
        const BUILD: &str =
            "run runtime/build.sh in the harness's source, or use a release's harness";
        let Python { runtime, before_compiling } = &self.python;
        let file =
            runtime.as_ref().with_context(|| format!("this harness has no Python; {BUILD}"))?;
        ensure!(
            self.memory_mib >= MIN_MEMORY_MIB,
            "Python needs {MIN_MEMORY_MIB} MiB, and the contest file's memory_mib is {}; raise it",
            self.memory_mib
        );
        let wasm = file.read()?;
        let is_damaged = || format!("the Python runtime is damaged; {BUILD}");
        let admitted = tank_admission::admit_python(&wasm, self.memory_mib).ok();
        let admitted = admitted.with_context(is_damaged)?;
        let (sha256, library) = (sha256_hex(&wasm), python::library(&wasm));
        ensure!(library.contains_key("_script"), is_damaged());
        let compiled = self.compile(wasm, admitted, Trust::Runtime(*before_compiling));
        let compiled = compiled.context("Python could not be set up")?;
        let runtime = Arc::new(Runtime { sha256, compiled, library });
        let start = loader::boot(self, &runtime).context("Python could not start")?;
        Ok((runtime, start))
    }
}

impl Program {
    fn of_script(sources: Arc<Sources>, start: Option<Arc<Snapshot>>) -> Self {
        let (compiled, games) = (sources.runtime.compiled.clone(), sources.script.games.clone());
        Program { script: Some(sources), ..Program::new(compiled, games, start.into()) }
    }
}

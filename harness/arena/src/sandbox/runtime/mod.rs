//! Plays scripts. Those of one language share a compiled runtime, and each has its own snapshot.

mod loader;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tank_admission::limits::MAX_FILE_BYTES;
use tank_games::{Language, RuntimeId};

use super::engines::Engines;
use super::packed::PackedSnapshot;
use super::program::{Program, Runtime, Script, Sources};
use super::snapshot::Snapshot;
use crate::LoadError;

const BUILD: &str =
    "run install.sh in the harness's source, or use a release and keep its files together";

#[derive(Clone, Debug)]
pub struct RuntimeFile(pub PathBuf);

impl RuntimeFile {
    pub fn read(&self, language: Language) -> Result<Vec<u8>> {
        let RuntimeFile(path) = self;
        let read = || -> Result<Vec<u8>> {
            let file = path.metadata()?;
            ensure!(file.is_file() && file.len() <= MAX_FILE_BYTES as u64, "it is no runtime");
            Ok(std::fs::read(path)?)
        };
        read().with_context(|| format!("cannot read the {language} runtime {}", path.display()))
    }

    /// For playing under this memory limit.
    pub(super) fn read_for(file: Option<&Self>, language: Language, mib: u32) -> Result<Vec<u8>> {
        let file = file.with_context(|| format!("this harness has no {language}; {BUILD}"))?;
        let least = language.info().min_memory_mib;
        ensure!(
            mib >= least,
            "{language} needs {least} MiB, and the contest file's memory_mib is {mib}; raise it"
        );
        file.read(language)
    }
}

/// A runtime, and its memory once it has started.
#[derive(Clone)]
pub(crate) struct StartedRuntime(Arc<Runtime>, Arc<Snapshot>);

impl StartedRuntime {
    pub(super) fn new(
        engines: &Engines,
        id: RuntimeId,
        wasm: Vec<u8>,
        before_compiling: Option<fn(Language)>,
    ) -> Result<Self> {
        let (language, library) = (id.language, tank_admission::runtime::library(&wasm));
        let admitted = tank_admission::admit_runtime(&wasm, engines.memory_mib).ok();
        let admitted = admitted.filter(|_| !library.is_empty());
        let admitted =
            admitted.with_context(|| format!("the {language} runtime is damaged; {BUILD}"))?;
        let announce = || before_compiling.into_iter().for_each(|callback| callback(language));
        let compiled = engines.compile(wasm, admitted, engines.runtime_target(), announce);
        let compiled = compiled.with_context(|| format!("{language} could not be set up"))?;
        let runtime = Arc::new(Runtime { id, compiled, library });
        let start = loader::boot(engines, &runtime);
        Ok(StartedRuntime(runtime, start.with_context(|| format!("{language} could not start"))?))
    }

    pub(crate) fn load(
        self,
        engines: &Engines,
        script: Script,
        fuel_factor: u32,
    ) -> Result<Program, LoadError> {
        let sources = Arc::new(Sources { runtime: self.0, script });
        let (snapshot, fuel_spent) =
            loader::prepare(engines, &sources, Arc::clone(&self.1), fuel_factor)?;
        let mut program = Program::of_script(sources, None);
        program.packed = Some(PackedSnapshot::new(Arc::unwrap_or_clone(snapshot), &self.1));
        program.fuel_factor = fuel_factor.into();
        program.start_up_fuel -= fuel_spent / program.fuel_factor;
        Ok(program)
    }
}

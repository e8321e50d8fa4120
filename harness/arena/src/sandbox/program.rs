//! What plays: a compiled module, or a script in the runtime that its language's scripts share.

use std::any::Any;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use tank_admission::{DataSegment, abi};
use tank_games::{Game, Language, RuntimeId};
use wasmtime::Module;

use super::engine::Target;
use super::packed::PackedSnapshot;
use super::snapshot::{SharedSnapshot, Snapshot};

pub(super) const START_UP_FUEL: i64 = 10_000_000;

/// Where a bot's code runs. A match has the same result either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// On the thread's own stack, which is several times faster but cannot pause in mid-call.
    Direct,
    /// On a stack of its own.
    Pausable,
}

/// One value for each game, or none, and mode, made on first use. Its type depends on the player.
#[derive(Default)]
pub(super) struct PerGame([[OnceLock<Box<dyn Any + Send + Sync>>; 2]; Game::ALL.len() + 1]);

impl PerGame {
    pub(super) fn get<T: Any + Send + Sync>(
        &self,
        game: Option<Game>,
        mode: Mode,
        make: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<&T> {
        let cell = &self.0[game.map_or(Game::ALL.len(), |game| game as usize)][mode as usize];
        let value = match cell.get() {
            Some(value) => value,
            None => {
                let made = make()?;
                cell.get_or_init(|| Box::new(made))
            }
        };
        value.downcast_ref().context("two player types claim one game")
    }
}

/// A bot's code in one engine.
pub(super) struct NativeCode {
    pub module: Module,
    pub linked: PerGame,
}

impl NativeCode {
    pub(super) fn new(module: Module) -> Self {
        NativeCode { module, linked: PerGame::default() }
    }
}

/// One thread's copy. It gives its bytes back when it is dropped, since a sandbox outlives its bots.
pub(super) struct CopiedCode {
    pub code: NativeCode,
    pub bytes: usize,
    /// Of all the copies for one memory limit.
    pub total_bytes: Arc<AtomicUsize>,
}

impl Drop for CopiedCode {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(self.bytes, Relaxed);
    }
}

/// By thread, each made on first use; `None` where that was not possible.
pub(super) type PerThread<T> = Vec<OnceLock<Option<T>>>;

/// A module that was admitted and compiled.
pub(crate) struct Compiled {
    pub wasm: Vec<u8>,
    pub imports: Vec<&'static abi::Import>,
    pub initial_memory_bytes: u64,
    pub(super) data: Vec<DataSegment>,
    /// The names under which the module exports its mutable globals.
    pub(super) variables: Vec<String>,
    pub(super) can_be_undone: bool,
    pub(super) target: Target,
    pub(super) code: NativeCode,
    pub(super) copies: PerThread<CopiedCode>,
}

/// A bot in a source language, and what was read from its file.
#[derive(Default)]
pub struct Script {
    pub language: Language,
    pub file: Vec<u8>,
    /// The text of its main file, with `\n` at the end of each line.
    pub text: String,
    /// The path and the text of each other file.
    pub modules: Vec<(String, String)>,
    /// At least one.
    pub games: Vec<Game>,
}

impl Script {
    /// What its runtime calls its main file.
    pub fn main_file(&self) -> &'static str {
        let info = self.language.info();
        let is_taken = self.modules.iter().any(|(path, _)| path == info.main_file);
        if is_taken { info.other_main_file } else { info.main_file }
    }
}

pub(crate) struct Runtime {
    pub id: RuntimeId,
    pub(super) compiled: Arc<Compiled>,
    pub(super) library: HashMap<String, tank_admission::runtime::Module>,
}

/// All that a runtime can read.
pub(crate) struct Sources {
    pub runtime: Arc<Runtime>,
    pub script: Script,
}

pub(crate) struct Program {
    pub compiled: Arc<Compiled>,
    pub games: Vec<Game>,
    pub script: Option<Arc<Sources>>,
    /// The module counts so many for each unit of fuel that the rules speak of.
    pub(super) fuel_factor: i64,
    pub(super) start_up_fuel: i64,
    pub(super) snapshot: SharedSnapshot,
    /// A loaded script has this instead, since it cannot be made again in a match.
    pub(super) packed: Option<PackedSnapshot>,
    /// Set the first time that the bot has to pause in [`Mode::Direct`].
    pub(super) pauses: AtomicBool,
}

impl Program {
    pub(super) fn new(compiled: Arc<Compiled>, games: Vec<Game>, snapshot: SharedSnapshot) -> Self {
        let (script, fuel_factor, start_up_fuel, pauses) = (None, 1, START_UP_FUEL, false.into());
        Program {
            compiled,
            games,
            script,
            fuel_factor,
            start_up_fuel,
            snapshot,
            packed: None,
            pauses,
        }
    }

    pub(super) fn of_script(sources: Arc<Sources>, start: Option<Arc<Snapshot>>) -> Self {
        let (compiled, games) = (sources.runtime.compiled.clone(), sources.script.games.clone());
        Program { script: Some(sources), ..Program::new(compiled, games, start.into()) }
    }

    pub(crate) fn initial_memory_bytes(&self) -> u64 {
        let saved = self.packed.as_ref().map(|snapshot| snapshot.memory_bytes() as u64);
        saved.unwrap_or(self.compiled.initial_memory_bytes)
    }

    /// What a new instance starts from.
    pub(super) fn origin(&self) -> Option<Arc<Snapshot>> {
        self.packed
            .as_ref()
            .map(|packed| Arc::new(packed.unpack()))
            .or(self.snapshot.get().cloned())
    }
}

//! Watches a script for the debugger.

use anyhow::{Context, Result, ensure};
use tank_admission::board::BoardField;
use tank_admission::runtime::LOOK;

use super::Seat;
use crate::sandbox::imports::GameImports;
use crate::sandbox::watching::Watcher;
use crate::trace::{Trace, Tracer, Watch};

impl<P: GameImports> Seat<P> {
    /// For a script that has started, and has not played yet.
    pub(crate) fn watch(&mut self, watch: &Watch) -> Result<()> {
        ensure!(
            self.program.compiled.imports.iter().any(|import| import.name == LOOK),
            "this runtime is too old for the debugger; run runtime/build.sh again"
        );
        let kept = self.idle()?.origin().context("the runtime's memory cannot be kept")?.clone();
        let (tracer, host) = (Tracer::new(watch.clone()), self.host());
        host.watcher =
            Some(Box::new(Watcher { tracer, kept, max_memory_bytes: host.max_memory_bytes }));
        Ok(())
    }

    /// From now on, the runtime reports each line. Until then it plays at full speed.
    pub(crate) fn begin_looking(&mut self) {
        self.host()
            .player_and_board()
            .1
            .into_iter()
            .for_each(|mut board| board.set(BoardField::Watched, 1));
    }

    /// With the fuel that is left.
    pub(crate) fn end_step(&mut self, fuel: i64) {
        self.host().watcher.iter_mut().for_each(|watcher| watcher.tracer.end_step(fuel));
    }

    /// The instance has lost its marks, so it serves no other match.
    pub(crate) fn into_trace(mut self, ticks_played: u32, fuel_used: u64) -> Result<Trace> {
        self.halt()?;
        let host = self.host();
        let watcher = host.watcher.take().context("nobody watched")?;
        ensure!(
            host.max_memory_bytes == watcher.max_memory_bytes,
            "a value in tick {ticks_played} cannot be shown without changing the match"
        );
        Ok(watcher.tracer.finish(ticks_played, fuel_used))
    }
}

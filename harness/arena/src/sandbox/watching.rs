//! The imports through which a runtime tells the debugger what a script does.

use tank_admission::runtime::LOOK;
use wasmtime::Result;

use super::fault::fault;
use super::host::{Call, Player};
use super::imports::Imports;
use super::snapshot::Snapshot;
use super::state;
use crate::trace::Tracer;

const MAX_TEXT_BYTES: u32 = 512;
const MAX_VARIABLES: usize = 64;
/// The kinds of text that `show` is given.
const VARIABLE: u32 = 0;
const CALL: u32 = 1;

pub(crate) struct Watcher {
    pub tracer: Tracer,
    /// The memory as it was at the last `keep`, or else before the match.
    pub(super) kept: Snapshot,
    pub(super) max_memory_bytes: usize,
}

pub(super) fn define<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    // Admission has replaced the calls that matter.
    imports.plain(LOOK, |_, _: (u32, u32, u32)| Ok(()))?;
    imports.plain("step", step)?;
    imports.plain("go_on", |call, (depth,): (u32,)| {
        Ok(i32::from(call.host().watcher.as_mut().is_some_and(|own| own.tracer.go_on_at(depth))))
    })?;
    imports.plain("show", show)?;
    // Growth could not be undone, so there is none between these two.
    imports.plain("keep", |call, ()| {
        call.host().max_memory_bytes = 0;
        with_memory(call, |memory, marks, watcher| state::keep(memory, marks, &mut watcher.kept))
    })?;
    imports.plain("undo", |call, ()| {
        call.host().max_memory_bytes = with_memory(call, |memory, marks, watcher| {
            state::undo(memory.as_chunks_mut().0, marks, &watcher.kept);
            watcher.max_memory_bytes
        })?;
        Ok(())
    })
}

fn with_memory<P: Player, T>(
    call: &mut Call<'_, P>,
    work: impl FnOnce(&mut [u8], &mut [u8], &mut Watcher) -> T,
) -> Result<T> {
    let (memory, host) = call.memory()?;
    let both = host.handles.board.as_mut().zip(host.watcher.as_deref_mut());
    let (board, watcher) = both.ok_or_else(|| fault("nobody is watching"))?;
    let marks = board.marks(memory.len());
    Ok(work(memory, marks, watcher))
}

fn step<P: Player>(
    call: &mut Call<'_, P>,
    (place, length, line, depth, fuel): (u32, u32, u32, u32, i64),
) -> Result<i32> {
    let (place, host) = call.bytes(place, length.min(MAX_TEXT_BYTES))?;
    let (tick, fuel) = (host.player.tick(), fuel.div_euclid(host.handles.fuel_factor));
    Ok(host
        .watcher
        .as_mut()
        .is_some_and(|own| own.tracer.begin_step(tick, place, line, depth, fuel))
        .into())
}

/// Where nobody watches, the variables are those of a fault.
fn show<P: Player>(call: &mut Call<'_, P>, (kind, text, length): (u32, u32, u32)) -> Result<()> {
    let (text, host) = call.bytes(text, length.min(MAX_TEXT_BYTES))?;
    let text = String::from_utf8_lossy(text);
    let (name, value) = text.split_once('=').unwrap_or_default();
    match (kind, &mut host.watcher) {
        (VARIABLE, None) if host.variables.len() < MAX_VARIABLES => {
            _ = host.variables.insert(name.into(), value.into())
        }
        (_, None) => {}
        (VARIABLE, Some(watcher)) => watcher.tracer.add_variable(name, value),
        (CALL, Some(watcher)) => watcher.tracer.add_call(&text),
        (_, Some(watcher)) => watcher.tracer.add_answer(&text),
    }
    Ok(())
}

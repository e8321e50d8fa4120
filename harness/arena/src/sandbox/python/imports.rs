//! The `python_v1` imports, which only the runtime has.

use wasmtime::Result;

use crate::sandbox::{Call, Imports, MEMORY_CALL_FUEL, Player, fault};

const MISSING: i32 = -1;
const COPIED_BYTES_PER_FUEL: u64 = 8;
const MAX_NAME_BYTES: u32 = 200;

pub(crate) fn define<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    imports.constant("read", read)?;
    imports.plain("game", |_, ()| P::GAME.map(|game| game as i32).ok_or_else(|| fault("no match")))
}

/// Gives the length, and writes the bytes if they fit.
fn read<P: Player>(
    call: &mut Call<'_, P>,
    (name, length, out, room): (u32, u32, u32, u32),
) -> Result<i32> {
    call.charge(MEMORY_CALL_FUEL)?;
    let (name, host) = call.bytes_and_host(name, length.min(MAX_NAME_BYTES))?;
    let sources = host.handles.sources.clone();
    let name = String::from_utf8_lossy(name);
    let Some(bytes) = sources.as_ref().and_then(|it| it.read(&name)) else { return Ok(MISSING) };
    if bytes.len() <= room as usize {
        call.write(out, &bytes)?;
        call.charge(bytes.len() as u64 / COPIED_BYTES_PER_FUEL)?;
    }
    Ok(bytes.len() as i32)
}

//! The imports that only a language's runtime has.

use std::borrow::Cow;

use tank_games::Location;
use wasmtime::Result;

use super::fault::fault;
use super::host::{Call, Player};
use super::imports::{COPIED_BYTES_PER_FUEL, Imports, MEMORY_CALL_FUEL};
use super::program::Sources;

const MISSING: i32 = -1;
const MAX_NAME_BYTES: u32 = 256;

pub(crate) fn define<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    super::watching::define(imports)?;
    imports.constant("read", read)?;
    imports.plain("place", |call, (file, length, line): (u32, u32, u32)| {
        let (file, host) = call.bytes(file, length.min(MAX_NAME_BYTES))?;
        host.location = Some(Location { file: String::from_utf8_lossy(file).into(), line });
        Ok(())
    })?;
    imports.plain("game", |_, ()| P::GAME.map(|game| game as i32).ok_or_else(|| fault("no match")))
}

/// Gives the length, and writes the bytes if they fit.
fn read<P: Player>(
    call: &mut Call<'_, P>,
    (name, length, out, room): (u32, u32, u32, u32),
) -> Result<i32> {
    call.charge(MEMORY_CALL_FUEL)?;
    let (name, host) = call.bytes(name, length.min(MAX_NAME_BYTES))?;
    let sources = host.handles.sources.clone();
    let name = String::from_utf8_lossy(name);
    let Some((bytes, is_packed)) = sources.as_ref().and_then(|sources| find(sources, &name)) else {
        return Ok(MISSING);
    };
    let damaged = |_| fault("the runtime's file is damaged");
    let (length, bytes) = match is_packed {
        true => lz4_flex::block::uncompressed_size(&bytes).map_err(damaged)?,
        false => (bytes.len(), &*bytes),
    };
    if length <= room as usize {
        let (place, _) = call.bytes_to_fill(out, length as u32)?;
        match is_packed {
            true => _ = lz4_flex::block::decompress_into(bytes, place).map_err(damaged)?,
            false => place.copy_from_slice(bytes),
        }
        call.charge(length as u64 / COPIED_BYTES_PER_FUEL)?;
    }
    Ok(length as i32)
}

/// With whether it is packed.
fn find<'a>(Sources { runtime, script }: &'a Sources, name: &str) -> Option<(Cow<'a, [u8]>, bool)> {
    let lines = |lines: Vec<&str>| lines.join("\n").into_bytes().into();
    let mut modules = script.modules.iter();
    let text = match (name, name.strip_prefix("./")) {
        ("__main__", _) => script.text.as_bytes().into(),
        ("__games__", _) => lines(script.games.iter().map(|game| game.name()).collect()),
        ("__files__", _) => lines(modules.map(|(path, _)| path.as_str()).collect()),
        (_, Some(wanted)) => modules.find(|(path, _)| path == wanted)?.1.as_bytes().into(),
        _ => {
            let module = runtime.library.get(name)?;
            return Some((runtime.compiled.wasm[module.bytes.clone()].into(), module.is_packed));
        }
    };
    Some((text, false))
}

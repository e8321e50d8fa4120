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
    let Some(bytes) = sources.as_ref().and_then(|sources| find(sources, &name)) else {
        return Ok(MISSING);
    };
    if bytes.len() <= room as usize {
        call.write(out, &bytes)?;
        call.charge(bytes.len() as u64 / COPIED_BYTES_PER_FUEL)?;
    }
    Ok(bytes.len() as i32)
}

fn find<'a>(Sources { runtime, script }: &'a Sources, name: &str) -> Option<Cow<'a, [u8]>> {
    let lines = |lines: Vec<&str>| lines.join("\n").into_bytes().into();
    let mut modules = script.modules.iter();
    Some(match (name, name.strip_prefix("./")) {
        ("__main__", _) => script.text.as_bytes().into(),
        ("__games__", _) => lines(script.games.iter().map(|game| game.name()).collect()),
        ("__files__", _) => lines(modules.map(|(path, _)| path.as_str()).collect()),
        (_, Some(wanted)) => modules.find(|(path, _)| path == wanted)?.1.as_bytes().into(),
        _ => runtime.compiled.wasm[runtime.library.get(name)?.clone()].into(),
    })
}

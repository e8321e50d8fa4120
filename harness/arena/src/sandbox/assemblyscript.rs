//! The `env` imports that AssemblyScript's standard library needs.

use wasmtime::Result;

use super::fault::{MAX_MESSAGE_BYTES, fault};
use super::host::{Call, Player};
use super::imports::{Imports, MEMORY_CALL_FUEL};
use super::log::MAX_LOG_BYTES;

const NANOS_PER_MILLI: u64 = 1_000_000;

pub(crate) fn define<P: Player>(imports: &mut Imports<P>) -> Result<()> {
    imports.plain(
        "abort",
        |call, (message, file, line, column): (u32, u32, u32, u32)| -> Result<()> {
            let message = text(call, message, MAX_MESSAGE_BYTES / 4)?;
            let file = text(call, file, MAX_MESSAGE_BYTES / 16)?;
            Err(fault(format!("aborted at {file}:{line}:{column}: {message}")))
        },
    )?;
    imports.plain(
        "trace",
        |call, (message, count, a, b, c, d, e): (u32, u32, f64, f64, f64, f64, f64)| {
            log(call, message, &[a, b, c, d, e][..count.min(5) as usize])
        },
    )?;
    // A whole number, since AssemblyScript seeds its generator with the bits of the value.
    imports.plain("seed", |call, ()| Ok((call.host().random.bits() >> 11) as f64))?;
    imports.plain("Date.now", |call, ()| Ok((call.host().now_nanos() / NANOS_PER_MILLI) as f64))?;
    imports.plain("performance.now", |call, ()| {
        Ok((call.host().elapsed_nanos() / NANOS_PER_MILLI) as f64)
    })?;

    for name in ["console.log", "console.debug", "console.info", "console.warn", "console.error"] {
        imports.plain(name, |call, (message,): (u32,)| log(call, message, &[]))?;
    }
    imports.plain("console.assert", |call, (holds, message): (u32, u32)| match holds {
        0 => log(call, message, &[]),
        _ => Ok(()),
    })?;
    for name in ["console.time", "console.timeLog", "console.timeEnd"] {
        imports.plain(name, |call, (label,): (u32,)| {
            let millis = call.host().elapsed_nanos() / NANOS_PER_MILLI;
            log(call, label, &[millis as f64])
        })?;
    }
    Ok(())
}

fn log<P: Player>(call: &mut Call<'_, P>, message: u32, numbers: &[f64]) -> Result<()> {
    // The pointer is checked either way, since recording must not change a match.
    let is_open = call.host().log.is_open();
    let mut line = text(call, message, if is_open { MAX_LOG_BYTES + 1 } else { 0 })?;
    if is_open {
        line.extend(numbers.iter().map(|number| format!(" {number}")));
        let host = call.host();
        host.log.line(host.player.tick(), line.as_bytes());
    }
    call.charge(MEMORY_CALL_FUEL)
}

/// A string is UTF-16, with its length in bytes stored just before it.
fn text<P: Player>(call: &mut Call<'_, P>, pointer: u32, most_units: usize) -> Result<String> {
    if pointer == 0 {
        return Ok(String::new());
    }
    let length = u32::from_le_bytes(call.read(pointer.wrapping_sub(4))?);
    let (bytes, _) = call.bytes(pointer, length)?;
    let units =
        bytes.chunks_exact(2).take(most_units).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
    Ok(char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

//! Tells a bot's faults from failures of the host.

use tank_admission::function_names;
use tank_admission::metered::original_function_index;
use wasmtime::{Error, Trap, WasmBacktrace};

/// The most of a bot's own text that a fault's message keeps.
pub(crate) const MAX_MESSAGE_BYTES: usize = 2_048;
pub(crate) const TOO_DEEP: &str = "too deep a recursion: the call-depth limit was reached; check that every recursive function stops";
pub(crate) const OUT_OF_FUEL: &str =
    "ran out of fuel where it cannot pause; look for a loop that never ends";

const TRAP: &str = "trap: ";

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BotFault(String);

/// A bot that runs on the thread's own stack had to pause. Playing the match again will work.
#[derive(Debug, thiserror::Error)]
#[error("the bot must be given a stack of its own")]
pub(crate) struct MustPause;

#[derive(Debug, thiserror::Error)]
#[error("the bot was halted")]
pub(crate) struct Halt;

/// What an import returns to make the calling bot fault.
pub(crate) fn fault(message: impl Into<String>) -> Error {
    Error::new(BotFault(message.into()))
}

/// What an import returns to stop the bot for good, without a fault.
pub(crate) fn halt() -> Error {
    Error::new(Halt)
}

/// `None` if the error is not the bot's doing.
pub(crate) fn message_of(error: &Error) -> Option<String> {
    if let Some(BotFault(message)) = error.downcast_ref() {
        return Some(message.clone());
    }
    let cause = match error.downcast_ref::<Trap>()? {
        Trap::StackOverflow => return Some(TOO_DEEP.into()),
        Trap::UnreachableCodeReached => {
            "reached `unreachable`, which is how a panic or an abort ends; the log may say more"
        }
        Trap::MemoryOutOfBounds => {
            "memory access out of bounds, from a bad pointer or index, or a recursion that filled the stack"
        }
        Trap::TableOutOfBounds => "table access out of bounds, from a bad function pointer",
        Trap::IndirectCallToNull => "call of a null function pointer",
        Trap::BadSignature => "call through a function pointer of the wrong type",
        Trap::IntegerOverflow => "integer overflow in a division or a conversion",
        Trap::IntegerDivisionByZero => "integer division by zero",
        Trap::BadConversionToInteger => "conversion of NaN to an integer",
        _ => return None,
    };
    Some(format!("{TRAP}{cause}"))
}

/// Whether this message is of a limit or a trap, and not one that the bot gave.
pub(crate) fn is_the_hosts_wording(message: &str) -> bool {
    [TOO_DEEP, OUT_OF_FUEL].contains(&message) || message.starts_with(TRAP)
}

pub(crate) fn backtrace_of(error: &Error, wasm: &[u8]) -> Vec<String> {
    let functions: Vec<u32> = functions_of(error).collect();
    function_names(wasm, &functions).into_iter().flatten().collect()
}

/// Its name in backticks, or else its number.
pub(crate) fn innermost_function(error: &Error, wasm: &[u8]) -> Option<String> {
    let index = functions_of(error).next()?;
    let name = function_names(wasm, &[index]).pop().flatten();
    Some(name.map_or_else(|| format!("function {index}"), |name| format!("`{name}`")))
}

/// Innermost first, as the bot's own file numbers them.
fn functions_of(error: &Error) -> impl Iterator<Item = u32> {
    let frames = error.downcast_ref().into_iter().flat_map(WasmBacktrace::frames);
    frames.map(|frame| original_function_index(frame.func_index()))
}

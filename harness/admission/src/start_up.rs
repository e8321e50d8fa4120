//! Modules that may play, but were built for another start-up than the one that they get.

use wasmparser::ExternalKind;

use crate::names::named_functions;
use crate::outline::{INITIALIZE, Outline};

const GO: &str = "It was built by Go as a program, whose runtime starts only in `_start`, and that is never called. \
    Build it with `GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared`";
const PROGRAM: &str = "It exports `_start`, which is never called, so whatever that sets up is missing, such as global variables. \
    Build it as a library: in AssemblyScript without wasi-shim, or with `--exportStart _initialize`; \
    in C, C++ or Zig with `-mexec-model=reactor`";
const CONSTRUCTORS: &str = "The linker made it build its global objects again in every call, so they forget everything. \
    Start from `harness new --lang cpp`, or link with `--target=wasm32-wasi -mexec-model=reactor`";

/// What will go wrong with this module and how to mend it, in sentences without the last full stop.
pub fn caution(wasm: &[u8]) -> Option<&'static str> {
    let outline = Outline::read(wasm).ok()?;
    let exports = |name| outline.exported(name, ExternalKind::Func).is_some();
    if exports(INITIALIZE) {
        return None;
    }
    if exports("_start") {
        return Some(if outline.is_from_go { GO } else { PROGRAM });
    }
    let has = |is_wanted: fn(&str) -> bool| named_functions(wasm).any(|(_, name)| is_wanted(name));
    let is_rebuilt = has(|name| name.ends_with(".command_export"))
        && has(|name| name.starts_with("_GLOBAL__sub_I_"));
    is_rebuilt.then_some(CONSTRUCTORS)
}

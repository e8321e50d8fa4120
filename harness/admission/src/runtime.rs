//! What a language's runtime has that a bot has not. Every name here is frozen, since a run folder
//! keeps the runtime that played it. `docs/development/runtimes.md` describes them.

use std::collections::HashMap;
use std::ops::Range;

use wasmparser::ValType::{I32, I64};
use wasmparser::{Parser, Payload};

use crate::abi::Import;

/// It is named for the first language that had it.
pub const MODULE: &str = "python_v1";
/// Starts the name of each custom section that holds a module of the language's library.
const LIBRARY_PREFIX: &str = "python_v1:";
/// The same for one that holds the module's length in four bytes, low one first, and then a block of LZ4.
const PACKED_PREFIX: &str = "lz4_v1:";

/// A runtime with a custom section of this name has its fuel estimated, and not counted exactly.
pub const ESTIMATE_SECTION: &str = "estimated_fuel_v1";

/// The runtime calls this import wherever the debugger may want to look. That costs no fuel, and does
/// nothing unless the host is watching. Then [`ON_LOOK`] is called, whose fuel is not counted either.
pub const LOOK: &str = "look";
/// An export, which gets the arguments of [`LOOK`] and the fuel that is left.
pub(crate) const ON_LOOK: &str = "on_look";

pub static IMPORTS: &[Import] = &[
    Import { module: MODULE, name: "read", params: &[I32, I32, I32, I32], results: &[I32] },
    Import { module: MODULE, name: "game", params: &[], results: &[I32] },
    Import { module: MODULE, name: "place", params: &[I32, I32, I32], results: &[] },
    Import { module: MODULE, name: LOOK, params: &[I32, I32, I32], results: &[] },
    Import { module: MODULE, name: "step", params: &[I32, I32, I32, I32, I64], results: &[I32] },
    Import { module: MODULE, name: "show", params: &[I32, I32, I32], results: &[] },
    Import { module: MODULE, name: "keep", params: &[], results: &[] },
    Import { module: MODULE, name: "undo", params: &[], results: &[] },
    Import { module: MODULE, name: "go_on", params: &[I32], results: &[I32] },
];

/// An export of the runtime. Like an entry point, it takes fuel and returns what is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Starts the interpreter, once for all scripts.
    Boot,
    /// Compiles the script, and imports what it names. A fault is a refusal.
    Compile,
    /// Runs the next statement of the script's top level, or faults.
    RunAhead,
    /// The last step before a script's snapshot.
    Settle,
    /// A script's start-up, in each match.
    StartMatch,
    /// Faults with the traceback, if an exception has ended the match.
    Describe,
    /// Faults with a line for each of the script's calls that was cut short.
    Locate,
}

impl Step {
    pub const ALL: [Step; 7] = {
        use Step::*;
        [Boot, Compile, RunAhead, Settle, StartMatch, Describe, Locate]
    };

    pub fn name(self) -> &'static str {
        match self {
            Step::Boot => "boot",
            Step::Compile => "compile",
            Step::RunAhead => "run_ahead",
            Step::Settle => "settle",
            Step::StartMatch => "start_match",
            Step::Describe => "describe",
            Step::Locate => "locate",
        }
    }
}

/// Where a module lies in the runtime's file.
pub struct Module {
    pub bytes: Range<usize>,
    pub is_packed: bool,
}

/// By name.
pub fn library(runtime: &[u8]) -> HashMap<String, Module> {
    let module = |payload| match payload {
        Payload::CustomSection(section) => {
            let packed = section.name().strip_prefix(PACKED_PREFIX);
            let name = packed.or(section.name().strip_prefix(LIBRARY_PREFIX))?;
            let bytes = section.data_offset()..section.range().end;
            Some((name.to_owned(), Module { bytes, is_packed: packed.is_some() }))
        }
        _ => None,
    };
    Parser::new(0).parse_all(runtime).map_while(Result::ok).filter_map(module).collect()
}

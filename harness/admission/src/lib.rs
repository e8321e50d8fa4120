//! Decides whether a file may play, and rewrites it to count its own fuel and call depth and
//! to make only one NaN. For speed, it also comes to mark what it writes and to serve some of its
//! own calls.
//!
//! Both steps depend on the file's bytes alone, so every machine refuses the same files and
//! charges the same fuel. This crate is a part of `tank-harness` and has no stable API.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]

pub mod abi;
mod advice;
pub mod board;
mod body;
mod code;
pub mod costs;
mod estimate;
mod layout;
pub mod limits;
mod look;
pub mod metered;
mod names;
mod nans;
mod outline;
pub mod runtime;
mod shape;
mod shortcuts;
mod start_up;
mod writer;
mod writes;

use std::ops::Range;

pub use names::function_names;
pub use start_up::caution;
use tank_games::Game;

/// Why a file may not play, and what to do about it. The file's own text in it is escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

#[derive(Debug)]
pub struct Admitted {
    pub games: Vec<Game>,
    pub imports: Vec<&'static abi::Import>,
    pub initial_memory_bytes: u64,
    /// The module to compile; [`metered`] describes what it imports and exports.
    pub metered: Vec<u8>,
    /// What the host copies into memory before start-up, in order.
    pub data: Vec<DataSegment>,
    /// Whether putting back an instance's marked memory and its variables makes it as good as new.
    pub can_be_undone: bool,
}

/// Active data stays out of the metered module: Go emits 30,000 segments, which compile slowly.
#[derive(Clone, Debug)]
pub struct DataSegment {
    pub address: u32,
    /// Where the bytes lie in the original file.
    pub source: Range<usize>,
}

pub fn admit(wasm: &[u8], memory_limit_mib: u32) -> Result<Admitted, Refusal> {
    check_and_rewrite(wasm, memory_limit_mib, Kind::Bot)
}

/// As [`admit`], but adds nothing for speed. Tests hold the two to the same results.
pub fn admit_plain(wasm: &[u8], memory_limit_mib: u32) -> Result<Admitted, Refusal> {
    check_and_rewrite(wasm, memory_limit_mib, Kind::PlainBot)
}

/// What a module imports, without the cost of admitting it. `None` if it would be refused for them.
pub fn imports_of(wasm: &[u8]) -> Option<Vec<&'static abi::Import>> {
    outline::Outline::read(wasm).ok()?.resolve_imports(Kind::Bot).ok()
}

/// As [`admit`], for the interpreter that plays scripts. It is kept in the same sandbox.
pub fn admit_runtime(runtime: &[u8], memory_limit_mib: u32) -> Result<Admitted, Refusal> {
    check_and_rewrite(runtime, memory_limit_mib, Kind::Runtime)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bot,
    PlainBot,
    Runtime,
}

fn check_and_rewrite(wasm: &[u8], memory_limit_mib: u32, kind: Kind) -> Result<Admitted, Refusal> {
    advice::check_file_kind(wasm)?;
    let outline = outline::Outline::read(wasm)?;
    let imports = outline.resolve_imports(kind)?;
    outline.check_type_sizes()?;
    let measures = shape::validate(wasm, kind)?;
    outline.check_import_signatures(&imports)?;
    let games = outline.games(kind)?;
    outline.check_limits(memory_limit_mib)?;
    let mut layout = layout::Layout::new(&outline, &imports, &games, measures, kind);
    let metered = metered::rewrite(wasm, &outline, &mut layout, memory_limit_mib)
        .map_err(|error| Refusal(format!("it could not be read ({error}); build it again")))?;
    let (initial_memory_bytes, data) = (outline.initial_memory_bytes, outline.active_data);
    let can_be_undone = layout.can_be_undone;
    Ok(Admitted { games, imports, initial_memory_bytes, metered, data, can_be_undone })
}

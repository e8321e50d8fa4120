//! The board: a second memory that the host shares with the code which admission adds.
//!
//! The bot cannot name it, since its own code was validated with one memory at most. It starts
//! with the [`BoardField`]s and a table of sines, and ends with a mark for each chunk of the bot's memory.

use tank_games::tank::SINE;
use wasm_encoder::{ConstExpr, DataSection, MemArg, MemoryType};

use crate::outline::PAGE_BYTES;

/// What a tank's queries answer in this tick, and the actions that it has taken. Each is an `i32`.
#[derive(Clone, Copy)]
pub enum BoardField {
    /// Not 0 once the module has served a call by itself, unseen by the host.
    Served,
    /// Not 0 once the module has answered `tick` by itself.
    TickWasRead,
    Seat,
    Tick,
    X,
    Y,
    Gun,
    OtherX,
    OtherY,
    OtherGun,
    /// [`FREE`], [`ASK_HOST`] or the direction that the module was given.
    Move,
    /// [`FREE`], [`ASK_HOST`] or the rotation that the module was given.
    Rotation,
    /// Not 0 if the other tank is known to be out of sight from where this one stands and points.
    Blind,
    /// Not 0 while the debugger watches. It is for any game.
    Watched,
}

/// The module may take this action by itself.
pub const FREE: i32 = -2;
/// The module must leave this action to the host.
pub const ASK_HOST: i32 = -3;

pub const FIELDS_BYTES: usize = 64;
/// Where the sines start. They go on past a full turn, so that they hold the cosines too.
const SINES: usize = FIELDS_BYTES;
const SINES_DEGREES: usize = 360 + 90;

/// Where the marks start. Mark `n` is a byte that is not 0 if chunk `n`, or the one after it, may
/// have been written to. So one mark serves for a store that lies across two chunks.
pub const MARKS: usize = (SINES + 4 * SINES_DEGREES).next_multiple_of(64);
pub const CHUNK_BYTES: usize = 1 << CHUNK_SHIFT;
pub(crate) const CHUNK_SHIFT: i32 = 10;

const MAX_MEMORY_BYTES: u64 = 1 << 32;

/// The board's index among the module's memories.
#[derive(Clone, Copy)]
pub(crate) struct Board(pub u32);

impl Board {
    /// It has a mark to spare, for an empty copy to the very end of memory.
    pub(crate) fn memory_type(memory_limit_mib: u32) -> MemoryType {
        let chunks = (u64::from(memory_limit_mib) << 20).min(MAX_MEMORY_BYTES) >> CHUNK_SHIFT;
        let minimum = (MARKS as u64 + chunks + 1).div_ceil(PAGE_BYTES);
        let maximum = Some(minimum);
        MemoryType { minimum, maximum, memory64: false, shared: false, page_size_log2: None }
    }

    pub(crate) fn field(self, field: BoardField) -> MemArg {
        MemArg { offset: 4 * field as u64, align: 2, memory_index: self.0 }
    }

    pub(crate) fn add_sines(self, data: &mut DataSection) {
        let sines = SINE.into_iter().cycle().take(SINES_DEGREES).flat_map(i32::to_le_bytes);
        data.active(self.0, &ConstExpr::i32_const(SINES as i32), sines.collect::<Vec<_>>());
    }

    pub(crate) fn sines(self, degrees_ahead: usize) -> MemArg {
        MemArg { offset: (SINES + 4 * degrees_ahead) as u64, align: 2, memory_index: self.0 }
    }

    pub(crate) fn marks(self) -> MemArg {
        MemArg { offset: MARKS as u64, align: 0, memory_index: self.0 }
    }
}

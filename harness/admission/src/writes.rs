//! Makes a module mark the memory that it writes, so that the host can undo a match cheaply.
//!
//! A mark is made after its write, which by then is known to lie within memory.

use wasmparser::Operator;

use crate::board::{Board, CHUNK_BYTES, CHUNK_SHIFT, MARKS};
use crate::code::{Code, Local};

/// A module past this, as is any of Go's, gets no marks and so a new instance for every match. Up
/// to it, marks add a second or two to a compile at worst; past it, they could make one fail.
pub(crate) const MAX_MARKING_COST: usize = 10_000;

/// With less, even the widest store ends within a chunk's length of its base address.
const FAR_OFFSET: u64 = CHUNK_BYTES as u64 - 16;

pub(crate) enum Write {
    /// With the local that fits its value.
    Store { offset: u64, value: Local },
    /// Takes an address, a source or a byte, and a length.
    Bulk,
}

/// Whether it changes something that the host can neither see nor put back.
pub(crate) fn cannot_be_undone(operator: &Operator<'_>) -> bool {
    use Operator::*;
    matches!(operator, TableSet { .. } | TableGrow { .. } | ElemDrop { .. } | DataDrop { .. })
        || matches!(operator, TableFill { .. } | TableCopy { .. } | TableInit { .. })
}

impl Write {
    /// Every instruction that writes to memory must be here.
    pub(crate) fn of(operator: &Operator<'_>) -> Option<Self> {
        use Operator::*;
        let (memarg, value) = match operator {
            I32Store { memarg } | I32Store8 { memarg } | I32Store16 { memarg } => {
                (memarg, Local::B)
            }
            I64Store { memarg }
            | I64Store8 { memarg }
            | I64Store16 { memarg }
            | I64Store32 { memarg } => (memarg, Local::I64),
            F32Store { memarg } => (memarg, Local::F32),
            F64Store { memarg } => (memarg, Local::F64),
            V128Store { memarg }
            | V128Store8Lane { memarg, .. }
            | V128Store16Lane { memarg, .. }
            | V128Store32Lane { memarg, .. }
            | V128Store64Lane { memarg, .. } => (memarg, Local::V128),
            MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } => return Some(Write::Bulk),
            _ => return None,
        };
        Some(Write::Store { offset: memarg.offset, value })
    }

    /// Roughly what its mark adds to the compiler's work.
    pub(crate) fn marking_cost(&self) -> usize {
        if let Write::Bulk = self { 4 } else { 1 }
    }

    /// Goes before the instruction, and leaves its operands as they were.
    pub(crate) fn note_address(&self, code: &mut Code) {
        let [address, second, length] =
            [Local::A, Local::B, Local::Length].map(|local| code.local(local));
        match *self {
            Write::Store { value, .. } => {
                let value = code.local(value);
                code.add().local_set(value).local_tee(address).local_get(value);
            }
            Write::Bulk => {
                code.add().local_set(length).local_set(second).local_tee(address);
                code.add().local_get(second).local_get(length);
            }
        }
    }

    /// Goes after the instruction.
    pub(crate) fn mark(&self, code: &mut Code, board: Board) {
        let [address, length] = [Local::A, Local::Length].map(|local| code.local(local));
        code.add().local_get(address);
        // A mark covers the next chunk too, so a small offset need not be added.
        if let Write::Store { offset: offset @ FAR_OFFSET.., .. } = *self {
            code.add().i32_const(offset as i32).i32_add();
        }
        code.add().i32_const(CHUNK_SHIFT).i32_shr_u().i32_const(1).i32_store8(board.marks());
        if let Write::Bulk = self {
            code.add().local_get(length).i32_const(CHUNK_BYTES as i32).i32_gt_u();
            let mut code = code.if_rarely();
            code.local_get(address).i32_const(CHUNK_SHIFT).i32_shr_u();
            code.i32_const(MARKS as i32 + 1).i32_add().i32_const(1);
            code.local_get(length).i32_const(CHUNK_SHIFT).i32_shr_u().memory_fill(board.0).end();
        }
    }
}

//! What instructions and calls cost. Any change here needs a new `ENGINE_VERSION`.
//!
//! The dearer entries are those that take far longer than a plain instruction, so that no loop
//! of them makes a match much slower than its fuel suggests.

use wasmparser::Operator;

const CALL: u64 = 5;
/// A call of an import, or a `call_indirect`, which may reach one.
const FAR_CALL: u64 = 10;
const DIVISION: u64 = 4;
const RUNTIME_HELP: u64 = 20;
const GROWTH: u64 = 100;

/// Bulk memory instructions pay one more for each 8 bytes.
pub(crate) const BULK_BYTES_SHIFT: i64 = 3;
/// Bulk table instructions pay this much more for each entry.
pub(crate) const TABLE_ENTRY: i64 = 4;

/// The most that the weights of the frames on the call stack may add up to.
pub const MAX_STACK_WEIGHT: u32 = 4 << 20;

/// The interpreter's loop is one huge function with a small frame. At its full weight, a function
/// with `@cache` could call itself only some dozens deep.
pub(crate) const RUNTIME_INSTRUCTIONS_A_UNIT: usize = 128;

/// A frame's weight, roughly in bytes. Code counts too, since an optimiser may keep the result
/// of any instruction in the native frame.
pub(crate) fn frame_weight(locals: usize, operands: usize, instructions: usize) -> u32 {
    (64 + 16 * (locals + operands) + 2 * instructions) as u32
}

pub(crate) fn of(operator: &Operator<'_>, imported_functions: u32) -> u64 {
    use Operator::*;
    match operator {
        Block { .. } | Loop { .. } | Else | End => 0,
        Call { function_index } if *function_index >= imported_functions => CALL,
        Call { .. } | CallIndirect { .. } => FAR_CALL,
        I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU => DIVISION,
        MemoryGrow { .. } | TableGrow { .. } => GROWTH,
        MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } | DataDrop { .. } => RUNTIME_HELP,
        TableFill { .. } | TableCopy { .. } | TableInit { .. } | ElemDrop { .. } => RUNTIME_HELP,
        RefFunc { .. } => RUNTIME_HELP,
        _ => 1,
    }
}

//! Where everything lies in a machine's memory. An image is the part from [`STATE`] to the top of
//! the permanent space.

use bytemuck::{Pod, Zeroable};

use crate::memory::Ptr;
use crate::model::{Class, Frame, Ref, Symbol};
use crate::selection::Selection;

const MIB: u32 = 1 << 20;

/// In WebAssembly, Rust's own stack and data lie below it.
pub(crate) const STATE: Ptr<State> = Ptr::at(MIB);
pub(crate) const SYMBOLS: Ptr<Ptr<Symbol>> = Ptr::at(STATE.0 + 1024);
/// Of the table of symbols, and that of interned strings.
pub(crate) const BUCKETS: u32 = 1 << 14;
pub(crate) const STRINGS: Ptr<Ref> = Ptr::at(SYMBOLS.0 + 4 * BUCKETS);
pub(crate) const SELECTIONS: u32 = STRINGS.0 + 4 * BUCKETS;
pub(crate) const SELECTIONS_BYTES: u32 = size_of::<Selection>() as u32 * (1 << 14);
/// The static fields that hold references.
pub(crate) const ROOTS: u32 = SELECTIONS + SELECTIONS_BYTES;
/// Classes, code, and the objects that are never collected.
pub(crate) const PERMANENT: u32 = ROOTS + (128 << 10);
pub(crate) const PERMANENT_END: u32 = 15 * MIB;
/// The permanent objects that may refer to young ones.
pub(crate) const REMEMBERED: u32 = PERMANENT_END;
pub(crate) const FRAMES: Ptr<Frame> = Ptr::at(REMEMBERED + MIB);
pub(crate) const STACK: u32 = FRAMES.0 + (256 << 10);
/// The two spaces between which the collector copies.
pub(crate) const YOUNG: u32 = 20 * MIB;
pub(crate) const SPACE_BYTES: u32 = 18 * MIB;
pub(crate) const END: u32 = YOUNG + 2 * SPACE_BYTES;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct State {
    pub permanent_top: u32,
    pub roots_top: u32,
    pub remembered_top: u32,
    pub selections: u32,
    /// The start of the young space that is in use, and its next free byte.
    pub space: u32,
    pub free: u32,
    /// Past it, the next safe point collects.
    pub soft_limit: u32,
    /// Past it, memory is full.
    pub hard_limit: u32,
    /// What may be allocated between two collections, however little is alive.
    pub least_room: u32,
    pub frame: Ptr<Frame>,
    /// No frame has started above it since the last collection.
    pub stack_mark: u32,
    /// The one that is being thrown, and the frame that last threw it.
    pub exception: Ref,
    pub thrown_in: Ptr<Frame>,
    pub last_hash: u32,
    pub lambdas: u32,
    pub object: Ptr<Class>,
    pub string: Ptr<Class>,
    pub bytes: Ptr<Class>,
    pub objects: Ptr<Class>,
    /// The offset of the field in which a `java.lang.Class` has its class.
    pub mirror_offset: u32,
}

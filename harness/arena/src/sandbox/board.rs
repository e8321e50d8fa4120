//! The host's side of a module's board, which [`tank_admission::board`] lays out.

use std::ops::Range;
use std::ptr::NonNull;

use tank_admission::board::{BoardField, CHUNK_BYTES, FIELDS_BYTES, MARKS};
use wasmtime::{AsContext, Memory};

/// A pointer and not a handle, since the match loop needs it while a paused call holds the store.
pub(crate) struct Board(NonNull<[u8]>);

// SAFETY: it stands for a `&mut [u8]`, and moves between threads only together with its store.
unsafe impl Send for Board {}

impl Board {
    /// # Safety
    ///
    /// `memory` must be a board, which never grows. The result may be used only while the store
    /// lives and none of its code is running, and nothing else in the host may touch that memory.
    pub(super) unsafe fn new(memory: Memory, store: impl AsContext) -> Self {
        let start = NonNull::new(memory.data_ptr(&store)).expect("a board is never empty");
        Board(NonNull::slice_from_raw_parts(start, memory.data_size(&store)))
    }

    #[inline]
    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: by the terms of `new`, the bytes are there and nobody else is using them.
        unsafe { self.0.as_mut() }
    }

    #[inline]
    pub(crate) fn fields(&mut self) -> BoardFields<'_> {
        BoardFields(self.bytes().first_chunk_mut().expect("a board starts with its fields"))
    }

    /// Notes that the host has written to these bytes of the bot's memory.
    pub(super) fn mark(&mut self, bytes: Range<usize>) {
        self.bytes()[MARKS..][bytes.start / CHUNK_BYTES..bytes.end.div_ceil(CHUNK_BYTES)].fill(1);
    }

    /// The marks for a memory of this size.
    pub(super) fn marks(&mut self, memory_bytes: usize) -> &mut [u8] {
        &mut self.bytes()[MARKS..][..memory_bytes / CHUNK_BYTES]
    }
}

pub(crate) struct BoardFields<'a>(&'a mut [u8; FIELDS_BYTES]);

impl BoardFields<'_> {
    #[inline]
    pub(crate) fn get(&self, field: BoardField) -> i32 {
        i32::from_le_bytes(self.0.as_chunks().0[field as usize])
    }

    #[inline]
    pub(crate) fn set(&mut self, field: BoardField, value: i32) {
        self.0.as_chunks_mut().0[field as usize] = value.to_le_bytes();
    }
}

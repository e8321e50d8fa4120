//! Takes an instance's snapshot, and puts the instance back to it.
//!
//! An instance differs from its snapshot only in the chunks that its board marks, so a reset costs
//! what the match wrote, however large the memory.

use std::sync::Arc;

use tank_admission::board::CHUNK_BYTES;
use wasmtime::{Global, Memory, Result, Val};

use super::host::BotStore;
use super::snapshot::{Chunk, Snapshot};

const PAGE_BYTES: usize = 65_536;
const MAX_COMPARED_CHUNKS: usize = 64;
const ZEROS: &Chunk = &[0; CHUNK_BYTES];

/// All that a match can change in an instance, if admission found that it can be undone.
pub(crate) struct InstanceState {
    pub memory: Option<Memory>,
    pub variables: Vec<Global>,
}

impl InstanceState {
    /// For an instance whose marks cover all that was written to it since it was as `base`, or new.
    pub(crate) fn save<P>(
        &self,
        store: &mut BotStore<P>,
        base: Option<&Snapshot>,
        has_started: bool,
    ) -> Snapshot {
        let variables = self.variables.iter().map(|global| global.get(&mut *store)).collect();
        let (memory, marks) = self.chunks_and_marks(store);
        let mut chunks = base.map_or(Vec::new(), |base| base.chunks.clone());
        chunks.resize(memory.len(), None);
        for_each_written(marks, |index| {
            if memory[index] != *chunks[index].as_deref().unwrap_or(ZEROS) {
                chunks[index] = (memory[index] != *ZEROS).then(|| Arc::new(memory[index]));
            }
        });
        Snapshot { has_started, chunks, variables }
    }

    pub(crate) fn written_bytes<P>(&self, store: &mut BotStore<P>) -> usize {
        let mut chunks = 0;
        for_each_written(self.chunks_and_marks(store).1, |_| chunks += 1);
        chunks * CHUNK_BYTES
    }

    /// For an instance that is now as its snapshot has it.
    pub(crate) fn clear_marks<P>(&self, store: &mut BotStore<P>) {
        self.chunks_and_marks(store).1.fill(0);
    }

    /// For a new instance, whose memory is all zeros.
    pub(crate) fn load<P>(&self, store: &mut BotStore<P>, snapshot: &Snapshot) -> Result<()> {
        let missing = snapshot.chunks.len() - self.chunks_and_marks(store).0.len();
        if let Some(memory) = self.memory.filter(|_| missing > 0) {
            memory.grow(&mut *store, (missing * CHUNK_BYTES / PAGE_BYTES) as u64)?;
        }
        for (chunk, saved) in self.chunks_and_marks(store).0.iter_mut().zip(&snapshot.chunks) {
            if let Some(saved) = saved {
                *chunk = **saved;
            }
        }
        self.set_variables(store, snapshot)
    }

    /// Memory cannot shrink, so an instance that has grown is of no more use.
    pub(crate) fn can_return_to<P>(&self, store: &mut BotStore<P>, snapshot: &Snapshot) -> bool {
        self.chunks_and_marks(store).0.len() == snapshot.chunks.len()
    }

    pub(crate) fn return_to<P>(&self, store: &mut BotStore<P>, snapshot: &Snapshot) -> Result<()> {
        let (memory, marks) = self.chunks_and_marks(store);
        undo(memory, marks, snapshot);
        self.set_variables(store, snapshot)
    }

    /// The size of memory, the chunks that may differ from the snapshot, and the variables.
    pub(crate) fn changes<P>(&self, store: &mut BotStore<P>) -> Option<Vec<u8>> {
        let (memory, marks) = self.chunks_and_marks(store);
        let mut written = Vec::new();
        for_each_written(marks, |index| written.push(index));
        if written.len() > MAX_COMPARED_CHUNKS {
            return None;
        }
        let mut bytes = Vec::with_capacity((written.len() + 1) * CHUNK_BYTES);
        bytes.extend(memory.len().to_le_bytes());
        for index in written {
            bytes.extend(index.to_le_bytes());
            bytes.extend_from_slice(&memory[index]);
        }
        for global in &self.variables {
            bytes.extend(bits_of(global.get(&mut *store))?.to_le_bytes());
        }
        Some(bytes)
    }

    fn set_variables<P>(&self, store: &mut BotStore<P>, snapshot: &Snapshot) -> Result<()> {
        let mut pairs = self.variables.iter().zip(&snapshot.variables);
        pairs.try_for_each(|(global, value)| global.set(&mut *store, *value))
    }

    fn chunks_and_marks<'a, P>(
        &self,
        store: &'a mut BotStore<P>,
    ) -> (&'a mut [Chunk], &'a mut [u8]) {
        let Some(memory) = self.memory else { return (&mut [], &mut []) };
        let (memory, data) = memory.data_and_store_mut(store);
        let board = data.host().handles.board.as_mut().expect("what can be undone has a board");
        let marks = board.marks(memory.len());
        (memory.as_chunks_mut().0, marks)
    }
}

/// Brings a snapshot up to date with the memory, so that the marks can start afresh.
pub(super) fn keep(memory: &[u8], marks: &mut [u8], kept: &mut Snapshot) {
    let memory = memory.as_chunks().0;
    kept.chunks.resize(memory.len(), None);
    for_each_written(marks, |index| {
        *Arc::make_mut(kept.chunks[index].get_or_insert_with(|| Arc::new(*ZEROS))) = memory[index];
    });
    marks.fill(0);
}

#[inline]
pub(super) fn undo(memory: &mut [Chunk], marks: &mut [u8], snapshot: &Snapshot) {
    for_each_written(marks, |index| {
        memory[index] = *snapshot.chunks[index].as_deref().unwrap_or(ZEROS);
    });
    marks.fill(0);
}

fn bits_of(value: Val) -> Option<u128> {
    match value {
        Val::I32(value) => Some(value as u128),
        Val::I64(value) => Some(value as u128),
        Val::F32(bits) => Some(bits.into()),
        Val::F64(bits) => Some(bits.into()),
        Val::V128(vector) => Some(vector.as_u128()),
        _ => None,
    }
}

/// Visits, once, each marked chunk and the one after it.
fn for_each_written(marks: &[u8], mut visit: impl FnMut(usize)) {
    // Most marks are 0, so they are passed over a page at a time.
    const GROUP: usize = PAGE_BYTES / CHUNK_BYTES;
    let mut next = 0;
    for (number, group) in marks.as_chunks::<GROUP>().0.iter().enumerate() {
        if group.iter().fold(0, |any, mark| any | mark) == 0 {
            continue;
        }
        for (index, _) in (number * GROUP..).zip(group).filter(|(_, mark)| **mark != 0) {
            let end = (index + 2).min(marks.len());
            (index.max(next)..end).for_each(&mut visit);
            next = end;
        }
    }
}

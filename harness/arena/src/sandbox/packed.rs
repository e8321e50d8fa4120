//! A script's snapshot, made small for the time in which no instance uses it.

use std::sync::Arc;

use tank_admission::board::CHUNK_BYTES;

use super::snapshot::{Chunk, Snapshot};

pub(crate) struct PackedSnapshot {
    /// Its changed chunks are still those of the runtime's own snapshot.
    outline: Snapshot,
    changed: Vec<usize>,
    /// Each changed chunk's difference from the outline's. Most differ only in a few counts of references.
    differences: Vec<u8>,
}

fn difference(mut own: Chunk, other: Option<&Chunk>) -> Chunk {
    own.iter_mut().zip(other.into_iter().flatten()).for_each(|(own, other)| *own ^= other);
    own
}

impl PackedSnapshot {
    /// `outline` was made from `base`, so it shares the chunks that it left as they were.
    pub(super) fn new(mut outline: Snapshot, base: &Snapshot) -> Self {
        let (mut changed, mut differences) = (Vec::new(), Vec::new());
        for (index, chunk) in outline.chunks.iter_mut().enumerate() {
            let before = base.chunks.get(index).cloned().flatten();
            let is_shared =
                |own: &mut Arc<Chunk>| before.as_ref().is_some_and(|other| Arc::ptr_eq(own, other));
            if let Some(own) = chunk.take_if(|own| !is_shared(own)) {
                changed.push(index);
                differences.extend(difference(*own, before.as_deref()));
                *chunk = before;
            }
        }
        let mut differences = lz4_flex::block::compress(&differences);
        differences.shrink_to_fit();
        PackedSnapshot { outline, changed, differences }
    }

    pub(super) fn unpack(&self) -> Snapshot {
        let bytes =
            lz4_flex::block::decompress(&self.differences, self.changed.len() * CHUNK_BYTES);
        let (bytes, mut snapshot) = (bytes.expect("it was compressed here"), self.outline.clone());
        for (&index, own) in self.changed.iter().zip(bytes.as_chunks().0) {
            let chunk = &mut snapshot.chunks[index];
            *chunk = Some(Arc::new(difference(*own, chunk.as_deref())));
        }
        snapshot
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.outline.memory_bytes()
    }
}

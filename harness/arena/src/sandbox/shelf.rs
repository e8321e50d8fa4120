//! The instances that one thread keeps from its last match, for the next match of the same bots.

use std::any::Any;
use std::sync::{Arc, Mutex};

use super::host::Player;
use super::instance::Instance;
use super::program::Program;
use crate::lock;

struct Kept {
    program: Arc<Program>,
    /// Its type depends on the game's player.
    instance: Box<dyn Any + Send>,
}

/// Aligned, so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Shelf(Mutex<Vec<Kept>>);

impl Shelf {
    /// Drops what the next match cannot use, so that a thread never holds more than two instances.
    pub(crate) fn keep_only(&self, mut wanted: [Option<&Arc<Program>>; 2]) {
        lock(&self.0).retain(|kept| {
            let is_kept = |program: &mut &Arc<Program>| Arc::ptr_eq(program, &kept.program);
            wanted.iter_mut().any(|program| program.take_if(is_kept).is_some())
        });
    }

    pub(crate) fn take<P: Player>(
        &self,
        program: &Arc<Program>,
    ) -> Option<(Arc<Program>, Box<Instance<P>>)> {
        let mut kept = lock(&self.0);
        let index = kept.iter().position(|kept| Arc::ptr_eq(&kept.program, program))?;
        let Kept { program, instance } = kept.swap_remove(index);
        Some((program, instance.downcast().ok()?))
    }

    pub(crate) fn put<P: Player>(&self, program: Arc<Program>, instance: Box<Instance<P>>) {
        lock(&self.0).push(Kept { program, instance });
    }
}

//! Copies the young objects that are alive, so its cost does not grow with the garbage or the library.

use crate::Vm;
use crate::heap::{IS_REMEMBERED, ROOM_FOR_CODE};
use crate::interpret::MAX_FRAME_BYTES;
use crate::layout::{REMEMBERED, ROOTS, SPACE_BYTES, STACK, STATE, YOUNG};
use crate::memory::Ptr;
use crate::model::{FIRST_ELEMENT, REFERENCE_IN_SLOT, Ref, SLOT};

/// Up to this size, a copy word by word is quicker than a call.
const SMALL_OBJECT_BYTES: u32 = 64;

/// Only for the exception that says that memory is full.
const SPARE_BYTES: u32 = 256 << 10;
/// With less, memory counts as full, since the program would do little but collect.
const LEAST_LEFT_BYTES: u32 = 1 << 20;

impl Vm {
    #[cold]
    #[inline(never)]
    pub(crate) fn collect(&mut self) {
        let other = if self[STATE].space == YOUNG { YOUNG + SPACE_BYTES } else { YOUNG };
        let end = self.copy_to(other);
        self.use_space(other, end);
    }

    /// Makes all that is alive permanent, if that is no more than `most_bytes`.
    pub fn freeze(&mut self, most_bytes: u32) {
        self.collect();
        if self[STATE].free - self[STATE].space
            > most_bytes.min(self.permanent_room().saturating_sub(ROOM_FOR_CODE))
        {
            return;
        }
        self[STATE].permanent_top = self.copy_to(self[STATE].permanent_top);
        for entry in (REMEMBERED..self[STATE].remembered_top).step_by(4) {
            let object: Ref = self.get(entry, 0);
            self[object].hash &= !IS_REMEMBERED;
        }
        self.clear(REMEMBERED..self[STATE].remembered_top);
        self[STATE].remembered_top = REMEMBERED;
        self.use_space(YOUNG, YOUNG);
    }

    /// The room until the next collection grows with what is alive, so the cost of each object stays small.
    pub(crate) fn use_space(&mut self, space: u32, free: u32) {
        let (state, alive) = (&mut self[STATE], free - space);
        let left = (SPACE_BYTES - SPARE_BYTES).saturating_sub(alive);
        let left = if left < LEAST_LEFT_BYTES { 0 } else { left };
        let room = state.least_room.max(2 * alive).min(left / 4 * 3);
        (state.space, state.free) = (space, free);
        (state.soft_limit, state.hard_limit) = (free + room, free + left);
    }

    /// Gives the end of the copies. The space that they came from is left empty.
    fn copy_to(&mut self, start: u32) -> u32 {
        let (mut end, state, top) = (start, self[STATE], self.stack_top());
        // What a frame that has ended left behind would soon point at nothing.
        self.clear(top..top.max(state.stack_mark + MAX_FRAME_BYTES));
        self[STATE].stack_mark = self[state.frame].slots;
        for slot in (STACK..top).step_by(SLOT as usize) {
            self.update(slot + REFERENCE_IN_SLOT, &mut end);
        }
        for root in (ROOTS..state.roots_top).step_by(4) {
            self.update(root, &mut end);
        }
        self.update(
            STATE.0 + std::mem::offset_of!(crate::layout::State, exception) as u32,
            &mut end,
        );
        for entry in (REMEMBERED..state.remembered_top).step_by(4) {
            self.scan(self.get(entry, 0), &mut end);
        }
        let mut next = start;
        while next < end {
            next += self.scan(Ref::at(next), &mut end);
        }
        self.clear(state.space..state.free);
        end
    }

    /// Gives its size.
    #[inline(always)]
    fn scan(&mut self, object: Ref, end: &mut u32) -> u32 {
        let class = self[object].class;
        match self[class].element.non_null() {
            None => {
                for offset in self[class].references.iter() {
                    self.update(object.0 + self[offset], end);
                }
            }
            Some(element) if self[element].letter == 0 => {
                for index in 0..self[object].length {
                    self.update(object.0 + FIRST_ELEMENT + 4 * index, end);
                }
            }
            Some(_) => {}
        }
        self.size_of(object)
    }

    #[inline(always)]
    fn update(&mut self, place: u32, end: &mut u32) {
        let object: Ref = self.get(place, 0);
        if object.0 < YOUNG {
            return;
        }
        if !self[object].class.is_null() {
            let bytes = self.size_of(object);
            if bytes <= SMALL_OBJECT_BYTES {
                for offset in (0..bytes).step_by(4) {
                    self.set(*end, offset, self.get::<u32>(object.0, offset));
                }
            } else {
                self.memory.copy(object.0, *end, bytes);
            }
            (self[object].class, self[object].hash) = (Ptr::NULL, *end);
            *end += bytes;
        }
        self.set(place, 0, self[object].hash);
    }
}

//! Starts a machine from nothing, or from the image of one that has started.

use crate::interpret::MAX_FRAME_BYTES;
use crate::layout::{FRAMES, PERMANENT, PERMANENT_END, REMEMBERED, ROOTS, STACK, STATE, YOUNG};
use crate::memory::Ptr;
use crate::model::Frame;
use crate::ops::{Code, Op};
use crate::{Result, Vm};

/// The code of every method that has not been translated.
pub(crate) const UNPREPARED: Ptr<Op> = Ptr::at(STATE.0 + 512);
/// It stands for the call that a method returns to. The one after it ends the interpreter's loop.
pub(crate) const CALL_FROM_RUST: Ptr<Op> = Ptr::at(UNPREPARED.0 + 64);

impl Vm {
    pub fn boot(&mut self) -> Result<()> {
        let state = &mut self[STATE];
        (state.permanent_top, state.roots_top, state.remembered_top) =
            (PERMANENT, ROOTS, REMEMBERED);
        (state.space, state.free) = (YOUNG, YOUNG);
        self.empty_stack();
        self.set_least_room(2 << 20);
        self[UNPREPARED] = Op::new(Code::Prepare, [0; 3], 0);
        self[CALL_FROM_RUST.plus(1)] = Op::new(Code::Leave, [0; 3], 0);

        self[STATE].object = self.class("java/lang/Object")?;
        self[STATE].string = self.class("java/lang/String")?;
        self[STATE].bytes = self.class("[B")?;
        self[STATE].objects = self.class("[Ljava/lang/Object;")?;
        let mirrors = self.class("java/lang/Class")?;
        self[STATE].mirror_offset = self.offset_of(mirrors, "address");
        self.check_text_fields()?;
        self.check_map_fields()?;
        for name in ["java/lang/String", "java/lang/Class", "java/lang/Throwable"] {
            let class = self.class(name)?;
            self.initialise(class)?;
        }
        self.call_static("java/lang/System", "start", "()V", &[]).map(drop)
    }

    /// How many bytes may be allocated between two collections, at the least.
    pub fn set_least_room(&mut self, bytes: u32) {
        self[STATE].least_room = bytes;
        self.use_space(self[STATE].space, self[STATE].free);
    }

    fn empty_stack(&mut self) {
        (self[STATE].frame, self[STATE].stack_mark) = (FRAMES, STACK);
        self[FRAMES] = Frame { method: Ptr::NULL, slots: STACK, op: Ptr::NULL };
    }

    pub fn save_image(&mut self) -> Vec<u8> {
        (self[STATE].exception, self[STATE].thrown_in) = (Ptr::NULL, Ptr::NULL);
        self.freeze(u32::MAX);
        let alive = self[STATE].free - self[STATE].space;
        assert!(alive == 0, "{alive} bytes are too many for an image");
        self.memory.bytes(STATE.0, 0, self[STATE].permanent_top - STATE.0).into()
    }

    /// Nothing is left of what the machine held before. `fill` is given room for the image.
    pub fn load_image(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        let (old, end) = (self[STATE], STATE.0 + length as u32);
        assert!(end <= PERMANENT_END);
        if old.permanent_top != 0 {
            self.clear(end..end.max(old.permanent_top));
            self.clear(REMEMBERED..old.remembered_top);
            self.clear(FRAMES.0..old.stack_mark + MAX_FRAME_BYTES);
            self.clear(old.space..old.free);
        }
        fill(self.memory.bytes_mut(STATE.0, 0, length as u32));
        self.empty_stack();
    }
}

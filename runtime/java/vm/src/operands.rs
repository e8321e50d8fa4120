//! The operand stack of a method that is being translated, and the operations so far.
//!
//! A value that was only loaded stays where it is until something needs it in its own slot.

use crate::bytecode::Place;
use crate::model::Kind;
use crate::ops::{Code, Op};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// An offset in the frame.
    At(u16),
    Constant(u32),
    /// The second slot of a wide value.
    Filler,
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub kind: Kind,
    pub source: Source,
}

#[derive(Default)]
pub(crate) struct Operands {
    pub ops: Vec<Op>,
    pub origins: Vec<Place>,
    /// That of the instruction that is being translated.
    pub place: Place,
    /// By slot.
    pub stack: Vec<Operand>,
    pub locals: u16,
    /// Whether the last operation made the top value, and so could write it elsewhere.
    is_fresh: bool,
    /// The first place at which a value was not of the kind that its instruction takes.
    pub mistyped: Option<Place>,
}

impl Operands {
    pub(crate) fn emit(&mut self, code: Code, slots: [u16; 3], k: u32) {
        self.ops.push(Op::new(code, slots, k));
        self.origins.push(self.place);
        self.is_fresh = false;
    }

    pub(crate) fn home(&self, kind: Kind, index: usize) -> u16 {
        kind.offset(self.locals + index as u16)
    }

    /// The first slot above the stack.
    pub(crate) fn top(&self) -> u16 {
        self.home(Kind::Word, self.stack.len())
    }

    pub(crate) fn push(&mut self, kind: Kind, source: Source) {
        self.stack.push(Operand { kind, source });
        if kind == Kind::Wide {
            self.stack.push(Operand { kind, source: Source::Filler });
        }
        self.is_fresh = false;
    }

    /// Emits an operation, and pushes its result.
    pub(crate) fn produce(&mut self, kind: Option<Kind>, code: Code, [b, c]: [u16; 2], k: u32) {
        let a = self.home(kind.unwrap_or(Kind::Word), self.stack.len());
        self.emit(code, [a, b, c], k);
        if let Some(kind) = kind {
            self.push(kind, Source::At(a));
            self.is_fresh = true;
        }
    }

    fn top_index(&self) -> usize {
        self.stack.len() - usize::from(self.stack[self.stack.len() - 1].kind.slots())
    }

    pub(crate) fn require(&mut self, is_right: bool) {
        self.mistyped = self.mistyped.or((!is_right).then_some(self.place));
    }

    /// The top values must be of these kinds, of which the last is the topmost.
    pub(crate) fn expect(
        &mut self,
        kinds: impl IntoIterator<Item = Kind, IntoIter: DoubleEndedIterator>,
    ) {
        let mut slots = self.stack.iter().rev();
        let is_right = kinds.into_iter().rev().all(|kind| {
            slots.nth(usize::from(kind.slots()) - 1).is_some_and(|own| own.kind == kind)
        });
        self.require(is_right);
    }

    /// Pops the top value if it is a constant that is wanted.
    pub(crate) fn pop_constant(&mut self, is_wanted: fn(i32) -> bool) -> Option<i32> {
        let Source::Constant(value) = self.stack.last()?.source else { return None };
        self.stack.pop_if(|_| is_wanted(value as i32)).map(|_| value as i32)
    }

    /// Gives where the value is.
    pub(crate) fn pop(&mut self) -> u16 {
        let index = self.top_index();
        let at = match self.stack[index].source {
            Source::At(at) => at,
            _ => self.settle(index),
        };
        self.drop_slots(self.stack.len() - index);
        at
    }

    pub(crate) fn drop_slots(&mut self, count: usize) {
        self.stack.truncate(self.stack.len() - count);
        self.is_fresh = false;
    }

    /// Puts them in their own slots, in which a callee finds them.
    pub(crate) fn pop_arguments(&mut self, slots: usize) {
        self.settle_from(self.stack.len() - slots);
        self.drop_slots(slots);
    }

    fn copy(&mut self, Operand { kind, source }: Operand, to: u16) {
        match source {
            Source::At(from) if from != to => {
                let code = if kind == Kind::Wide { Code::WideMove } else { Code::Move };
                self.emit(code, [to, from, 0], 0)
            }
            Source::Constant(value) => self.emit(Code::Constant, [to, 0, 0], value),
            _ => {}
        }
    }

    /// Copies a value to the slot with this index, and gives what is then there.
    fn placed(&mut self, operand: Operand, index: usize) -> Operand {
        let home = self.home(operand.kind, index);
        self.copy(operand, home);
        let is_filler = operand.source == Source::Filler;
        Operand { source: if is_filler { Source::Filler } else { Source::At(home) }, ..operand }
    }

    fn settle(&mut self, index: usize) -> u16 {
        self.stack[index] = self.placed(self.stack[index], index);
        self.home(self.stack[index].kind, index)
    }

    /// Where paths part or join, every value must be in its own slot.
    pub(crate) fn settle_from(&mut self, first: usize) {
        (first..self.stack.len()).for_each(|index| _ = self.settle(index));
        self.is_fresh = false;
    }

    /// Saves the values that were loaded from a local which is about to change.
    pub(crate) fn release(&mut self, local: u16) {
        for index in 0..self.stack.len() {
            if self.stack[index].source == Source::At(local) {
                self.settle(index);
            }
        }
    }

    pub(crate) fn store(&mut self, local: u16) {
        let index = self.top_index();
        let value = self.stack[index];
        self.stack.truncate(index);
        self.release(local);
        match self.ops.last_mut() {
            Some(last) if self.is_fresh => last.a = local,
            _ => self.copy(value, local),
        }
        self.is_fresh = false;
    }

    pub(crate) fn duplicate(&mut self, count: usize, under: usize) {
        let (end, first) = (self.stack.len(), self.stack.len() - count - under);
        self.stack.extend_from_within(end - count..);
        if under > 0 {
            (first..end).for_each(|index| _ = self.settle(index));
            for index in (first..end).rev() {
                self.stack[index + count] = self.placed(self.stack[index], index + count);
            }
            for index in 0..count {
                self.stack[first + index] = self.placed(self.stack[end + index], first + index);
            }
        }
        self.is_fresh = false;
    }
}

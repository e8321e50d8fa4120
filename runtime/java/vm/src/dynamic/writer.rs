//! Writes the instructions of a method that has no class file.

use crate::bytecode::Access::{self, Special, Static, Virtual};
use crate::bytecode::Instruction::{self, Cast, Compute, Duplicate, If, New, Return, Use};
use crate::bytecode::Place;
use crate::class_file::{Constant, Member};
use crate::descriptor::{PRIMITIVES, class_of, primitive};
use crate::model::Kind;
use crate::ops::Code;

pub(super) const DUPLICATE: Instruction<'static> = Duplicate { count: 1, under: 0 };
const BUILDER: &[u8] = b"java/lang/StringBuilder";

/// Instructions that are being written. `names` holds the names that are made for them.
pub(super) struct Writer<'a> {
    pub code: Vec<Instruction<'a>>,
    pub names: &'a typed_arena::Arena<Vec<u8>>,
}

pub(super) fn kind(descriptor: &[u8]) -> Kind {
    Kind::of(descriptor).expect("it is the type of a value")
}

impl<'a> Writer<'a> {
    pub(super) fn joined(&self, parts: &[&[u8]]) -> &'a [u8] {
        self.names.alloc(parts.concat())
    }

    pub(super) fn using(
        &mut self,
        access: Access,
        class: &'a [u8],
        name: &'a [u8],
        descriptor: &[&[u8]],
    ) {
        self.code.push(Use(access, Member { class, name, descriptor: self.joined(descriptor) }));
    }

    /// Boxes, unboxes, widens or casts the top value.
    pub(super) fn convert(&mut self, from: &'a [u8], to: &'a [u8]) {
        match (primitive(from[0]), primitive(to[0])) {
            _ if from == to => {}
            (None, None) => self.code.push(Cast(class_of(to))),
            (Some((_, _, boxed, _)), None) => self.using(
                Static,
                boxed.as_bytes(),
                b"valueOf",
                &[b"(", from, b")L", boxed.as_bytes(), b";"],
            ),
            (None, Some(wanted)) => {
                let held = PRIMITIVES.into_iter().find(|own| own.2.as_bytes() == class_of(from));
                let (letter, name, boxed, _) = held.unwrap_or(wanted);
                let letter = self.joined(&[&[letter]]);
                self.code.push(Cast(boxed.as_bytes()));
                self.using(
                    Virtual,
                    boxed.as_bytes(),
                    self.joined(&[name.as_bytes(), b"Value"]),
                    &[b"()", letter],
                );
                self.convert(letter, to);
            }
            (Some(_), Some(_)) => {
                let code = match (from[0], to[0]) {
                    (b'F', _) => Code::FloatToDouble,
                    (b'J', b'F') => Code::LongToFloat,
                    (b'J', _) => Code::LongToDouble,
                    (_, b'J') => Code::IntToLong,
                    (_, b'F') => Code::IntToFloat,
                    (_, b'D') => Code::IntToDouble,
                    _ => return,
                };
                self.code.push(Compute(code, 1, kind(to)));
            }
        }
    }

    pub(super) fn start_text(&mut self) {
        self.code.extend([New(BUILDER), DUPLICATE]);
        self.using(Special, BUILDER, b"<init>", &[b"()V"]);
    }

    pub(super) fn end_text(&mut self) {
        self.using(Virtual, BUILDER, b"toString", &[b"()Ljava/lang/String;"]);
    }

    pub(super) fn append(&mut self, descriptor: &[u8]) {
        let parameter = match descriptor[0] {
            b'B' | b'S' => b"I",
            b'L' | b'[' => &b"Ljava/lang/Object;"[..],
            _ => descriptor,
        };
        self.using(Virtual, BUILDER, b"append", &[b"(", parameter, b")Ljava/lang/StringBuilder;"]);
    }

    pub(super) fn append_text(&mut self, parts: &[&[u8]]) {
        self.code.push(Instruction::Constant(Constant::Text(self.joined(parts))));
        self.append(b"L");
    }

    pub(super) fn number(&mut self, value: u32) {
        self.code.push(Instruction::Constant(Constant::Word(value)));
    }

    /// Returns 0 unless the top value compares with 0 in this way.
    pub(super) fn require(&mut self, test: Code) {
        self.code.push(If(test, 1, self.code.len() as Place + 3));
        self.number(0);
        self.code.push(Return(Some(Kind::Word)));
    }
}

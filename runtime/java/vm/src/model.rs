//! The records that describe classes, calls and objects.

use bytemuck::{Pod, Zeroable};

use crate::memory::{List, Ptr};
use crate::ops::Op;

/// The flags of class files, and then our own.
pub(crate) mod flag {
    pub(crate) const PUBLIC: u32 = 0x1;
    pub(crate) const PRIVATE: u32 = 0x2;
    pub(crate) const PROTECTED: u32 = 0x4;
    pub(crate) const STATIC: u32 = 0x8;
    pub(crate) const FINAL: u32 = 0x10;
    pub(crate) const VOLATILE: u32 = 0x40;
    pub(crate) const NATIVE: u32 = 0x100;
    pub(crate) const INTERFACE: u32 = 0x200;
    pub(crate) const ABSTRACT: u32 = 0x400;
    pub(crate) const SYNTHETIC: u32 = 0x1000;
    pub(crate) const ENUM: u32 = 0x4000;
    /// A method whose code is in its class's patch.
    pub(crate) const PATCHED: u32 = 1 << 16;
    /// A class or a method that the machine made, and that no stack trace shows.
    pub(crate) const HIDDEN: u32 = 1 << 17;
    /// A class whose initialiser has begun, has ended, or has thrown.
    pub(crate) const STARTED: u32 = 1 << 18;
    pub(crate) const READY: u32 = 1 << 19;
    pub(crate) const FAILED: u32 = 1 << 20;
    /// A class of only `int`s, whose `hashCode` or whose `equals` is the one that a record gets.
    pub(crate) const HASHES_INTS: u32 = 1 << 21;
    pub(crate) const COMPARES_INTS: u32 = 1 << 22;
}

/// A name that is stored once. Its bytes follow it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Symbol {
    pub(crate) next: Ptr<Symbol>,
    /// The class of this name, once that is loaded.
    pub(crate) class: Ptr<Class>,
    pub(crate) length: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Class {
    pub(crate) name: Ptr<Symbol>,
    pub(crate) flags: u32,
    pub(crate) parent: Ptr<Class>,
    pub(crate) interfaces: List<Ptr<Class>>,
    pub(crate) fields: List<Field>,
    pub(crate) methods: List<Method>,
    /// The bytes of an instance, or of an array's element.
    pub(crate) size: u32,
    /// The offsets of an instance's references.
    pub(crate) references: List<u32>,
    /// Null unless it is an array.
    pub(crate) element: Ptr<Class>,
    /// The letter of a primitive type, or else 0.
    pub(crate) letter: u32,
    pub(crate) mirror: Ref,
    /// Its class file, if it is the program's own. Those of the library are read when needed.
    pub(crate) file: List<u8>,
    /// The path of its source, if it is the program's own.
    pub(crate) path: Ptr<Symbol>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Field {
    pub name: Ptr<Symbol>,
    pub descriptor: Ptr<Symbol>,
    pub flags: u32,
    /// In an instance. For a static field it is the address.
    pub offset: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Method {
    pub(crate) class: Ptr<Class>,
    pub(crate) name: Ptr<Symbol>,
    pub(crate) descriptor: Ptr<Symbol>,
    pub(crate) flags: u32,
    /// Where its `Code` attribute starts in the class file, or 0.
    pub(crate) source: u32,
    /// The rest is filled in when it is first needed.
    pub(crate) code: List<Op>,
    /// For each operation, the place in the bytecode that it came from.
    pub(crate) origins: Ptr<u16>,
    pub(crate) handlers: List<Handler>,
    pub(crate) frame_bytes: u32,
    /// The number of the Rust function that stands for it, or 0.
    pub(crate) native: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Handler {
    /// Places in the bytecode.
    pub start: u32,
    pub end: u32,
    /// Null for `finally`.
    pub caught: Ptr<Symbol>,
    pub target: Ptr<Op>,
    /// Where in the frame the exception goes.
    pub slot: u32,
}

/// One call that is under way.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    /// Null where Rust has called into Java.
    pub(crate) method: Ptr<Method>,
    /// The address of its first slot.
    pub(crate) slots: u32,
    /// It is current whenever the method calls, throws or begins a line.
    pub(crate) op: Ptr<Op>,
}

/// A slot holds a number and a reference side by side. So the collector needs no types to find the
/// references, and one that is no longer used is still a good one.
pub(crate) const SLOT: u32 = 16;
pub(crate) const REFERENCE_IN_SLOT: u32 = 8;

/// The start of every object. Only an array has the length.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Object {
    /// Null once the collector has moved it. The next word is then its new address.
    pub(crate) class: Ptr<Class>,
    /// The highest bit says that it is remembered.
    pub(crate) hash: u32,
    pub(crate) length: u32,
}

/// It is good until the next Java code runs, since that may move the object.
pub type Ref = Ptr<Object>;

pub(crate) const FIRST_FIELD: u32 = 8;
pub(crate) const FIRST_ELEMENT: u32 = 12;

/// What a slot or a field can hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    Wide,
    Reference,
}

impl Kind {
    /// By the first letter of a descriptor. `None` is `void`.
    pub(crate) fn of(descriptor: &[u8]) -> Option<Kind> {
        match descriptor[0] {
            b'V' => None,
            b'J' | b'D' => Some(Kind::Wide),
            b'L' | b'[' => Some(Kind::Reference),
            _ => Some(Kind::Word),
        }
    }

    pub(crate) fn slots(self) -> u16 {
        1 + u16::from(self == Kind::Wide)
    }

    /// Where in a frame a value of this kind is.
    pub(crate) fn offset(self, slot: u16) -> u16 {
        slot * SLOT as u16 + if self == Kind::Reference { REFERENCE_IN_SLOT as u16 } else { 0 }
    }
}

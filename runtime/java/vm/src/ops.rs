//! The operations that the interpreter runs. They name the slots that they read and write, so most
//! of the bytecode's loads and stores need no operation of their own.

use bytemuck::{Contiguous, Pod, Zeroable};

use crate::memory::Ptr;
use crate::model::Symbol;

/// `a`, `b` and `c` are offsets in the frame. The result goes to `a`, and `b` is the first operand.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Op {
    pub code: u16,
    pub a: u16,
    pub b: u16,
    pub c: u16,
    /// A constant, an offset, or the address of a record or of another operation.
    pub k: u32,
}

impl Op {
    pub(crate) fn new(code: Code, [a, b, c]: [u16; 3], k: u32) -> Op {
        Op { code: code as u16, a, b, c, k }
    }

    pub(crate) fn is(self, code: Code) -> bool {
        self.code == code as u16
    }
}

/// The groups that come from bytecode one for one are in its order.
#[rustfmt::skip]
#[allow(dead_code, reason = "some are made only from their numbers")]
#[repr(u16)]
#[derive(Clone, Copy, PartialEq, Contiguous)]
pub(crate) enum Code {
    IntAdd, LongAdd, FloatAdd, DoubleAdd, IntSub, LongSub, FloatSub, DoubleSub,
    IntMul, LongMul, FloatMul, DoubleMul, IntDiv, LongDiv, FloatDiv, DoubleDiv,
    IntRem, LongRem, FloatRem, DoubleRem, IntNeg, LongNeg, FloatNeg, DoubleNeg,
    IntShl, LongShl, IntShr, LongShr, IntUshr, LongUshr,
    IntAnd, LongAnd, IntOr, LongOr, IntXor, LongXor,

    IntToLong, IntToFloat, IntToDouble, LongToInt, LongToFloat, LongToDouble,
    FloatToInt, FloatToLong, FloatToDouble, DoubleToInt, DoubleToLong, DoubleToFloat,
    IntToByte, IntToChar, IntToShort,
    LongCompare, FloatCompareLow, FloatCompareHigh, DoubleCompareLow, DoubleCompareHigh,

    // They jump to `k`. In the second group, `c` is itself the number to compare with.
    IfEqual, IfUnequal, IfLess, IfAtLeast, IfMore, IfAtMost,
    IfEqualTo, IfUnequalTo, IfLessThan, IfAtLeastThis, IfMoreThan, IfAtMostThis,
    Goto,
    /// `k` is a list of cases. The next operation is for all other numbers.
    Switch,

    // The second operand is `k`.
    AddConstant, MulConstant, AndConstant,
    Constant, Move, WideMove,

    // The array is `b`, and the index is `c`. A store's value is `a`.
    LoadWord, LoadWide, LoadByte, LoadChar, LoadShort,
    StoreWord, StoreWide, StoreByte, StoreShort, StoreReference,
    ArrayLength,

    // The object is `b`. A store's value is `a`.
    GetWord, GetWide, PutWord, PutWide, PutReference,
    GetStatic, GetStaticWide, PutStatic, PutStaticWide,

    // The arguments start at `c`. An object whose method is called is copied there from `b`.
    CallStatic, CallDirect, CallVirtual, NativeStatic, NativeDirect,
    /// It starts a method that Rust stands for, and skips the next operation if Rust declines.
    TryNative,
    Return, ReturnWide,
    /// It ends a call from Rust.
    Leave,

    /// The lengths start at `c`, and `b` is their number.
    NewArray,
    New, Cast, InstanceOf, Throw, CheckNull,
    /// It starts line `k` of the program's own code.
    Line,
    /// `k` is a [`Site`]. It becomes another operation when it is first run.
    Link,
    /// It stands for all the code of a method that has not been translated yet.
    Prepare,
}

impl Code {
    pub(crate) fn plus(self, count: usize) -> Code {
        Code::from_integer(self as u16 + count as u16).expect("it stays within its group")
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Case {
    pub key: i32,
    pub target: Ptr<Op>,
}

/// What an operation refers to, by name.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Site {
    /// A [`Wanted`].
    pub wanted: u16,
    /// The [`crate::bytecode::Access`] of a member, or the constant of a dynamic call.
    pub detail: u16,
    pub class: Ptr<Symbol>,
    pub name: Ptr<Symbol>,
    pub descriptor: Ptr<Symbol>,
}

#[repr(u16)]
#[derive(Clone, Copy, PartialEq, Contiguous)]
pub(crate) enum Wanted {
    Member,
    Dynamic,
    Mirror,
    New,
    NewArray,
    Cast,
    InstanceOf,
}

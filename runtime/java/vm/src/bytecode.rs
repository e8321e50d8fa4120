//! Java's bytecode as a list of instructions, with its many short forms made alike.

use bytemuck::Contiguous;

use crate::class_file::{ClassFile, Constant, Member, Reader};
use crate::descriptor;
use crate::model::Kind::{self, Reference, Wide, Word};
use crate::ops::Code;

#[derive(Clone, Copy, PartialEq, Contiguous)]
#[allow(dead_code, reason = "some are made only from their numbers")]
#[repr(u32)]
pub(crate) enum Access {
    GetStatic,
    PutStatic,
    GetField,
    PutField,
    Virtual,
    Special,
    Static,
}

/// A place in the bytecode.
pub(crate) type Place = u16;

#[derive(Clone)]
pub(crate) enum Instruction<'a> {
    Nothing,
    Null,
    Constant(Constant<'a>),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment(u16, i16),
    /// With the place of the element's type in [`ELEMENTS`].
    ArrayLoad(usize),
    ArrayStore(usize),
    ArrayLength,
    /// These three count slots, of which a wide value has two.
    Pop(usize),
    Duplicate {
        count: usize,
        under: usize,
    },
    Swap,
    /// With its number of operands, and its result.
    Compute(Code, usize, Kind),
    /// With one operand, it compares with zero or null.
    If(Code, usize, Place),
    Goto(Place),
    Switch(Vec<(i32, Place)>, Place),
    Return(Option<Kind>),
    Use(Access, Member<'a>),
    /// With its constant and its descriptor.
    Dynamic(u16, &'a [u8]),
    New(&'a [u8]),
    /// With the array's own class, and how many lengths are given.
    NewArray(Vec<u8>, usize),
    Throw,
    Cast(&'a [u8]),
    InstanceOf(&'a [u8]),
    Monitor,
}

/// The name that a message gives it, its kind, and the operations that load and store it.
pub(crate) const ELEMENTS: [(&str, Kind, Code, Code); 8] = [
    ("int", Word, Code::LoadWord, Code::StoreWord),
    ("long", Wide, Code::LoadWide, Code::StoreWide),
    ("float", Word, Code::LoadWord, Code::StoreWord),
    ("double", Wide, Code::LoadWide, Code::StoreWide),
    ("object", Reference, Code::LoadWord, Code::StoreReference),
    ("byte/boolean", Word, Code::LoadByte, Code::StoreByte),
    ("char", Word, Code::LoadChar, Code::StoreShort),
    ("short", Word, Code::LoadShort, Code::StoreShort),
];

pub(crate) fn decode<'a>(file: &'a ClassFile, bytes: &'a [u8]) -> Vec<(Place, Instruction<'a>)> {
    let (mut reader, mut all) = (Reader { bytes, at: 0 }, Vec::with_capacity(bytes.len() / 2));
    while reader.at < bytes.len() {
        all.push((reader.at as Place, next(file, &mut reader)));
    }
    all
}

/// Chapter 7 of the specification of the Java Virtual Machine has the numbers.
fn next<'a>(file: &'a ClassFile, reader: &mut Reader<'a>) -> Instruction<'a> {
    use Instruction::*;
    let (start, first) = (reader.at as Place, reader.u8());
    let (is_wide, opcode) = if first == 196 { (true, reader.u8()) } else { (false, first) };
    let local = |reader: &mut Reader<'_>| if is_wide { reader.u16() } else { reader.u8().into() };
    let from = |base: u8| usize::from(opcode - base);
    let kind = |index: usize| ELEMENTS[index].1;
    let word = |value: i32| Constant(self::Constant::Word(value as u32));
    let mut target = || start.wrapping_add(reader.u16());
    match opcode {
        0 => Nothing,
        1 => Null,
        2..=8 => word(i32::from(opcode) - 3),
        9..=10 => Constant(self::Constant::Wide(from(9) as u64)),
        11..=13 => Constant(self::Constant::Word((from(11) as f32).to_bits())),
        14..=15 => Constant(self::Constant::Wide((from(14) as f64).to_bits())),
        16 => word((reader.u8() as i8).into()),
        17 => word((reader.u16() as i16).into()),
        18 => Constant(file.constant(reader.u8().into())),
        19..=20 => Constant(file.constant(reader.u16())),
        21..=25 => Load(kind(from(21)), local(reader)),
        26..=45 => Load(kind(from(26) / 4), from(26) as u16 % 4),
        46..=53 => ArrayLoad(from(46)),
        54..=58 => Store(kind(from(54)), local(reader)),
        59..=78 => Store(kind(from(59) / 4), from(59) as u16 % 4),
        79..=86 => ArrayStore(from(79)),
        87..=88 => Pop(from(87) + 1),
        89..=94 => Duplicate { count: from(89) / 3 + 1, under: from(89) % 3 },
        95 => Swap,
        96..=115 => Compute(Code::IntAdd.plus(from(96)), 2, kind(from(96) % 4)),
        116..=119 => Compute(Code::IntAdd.plus(from(96)), 1, kind(from(96) % 4)),
        120..=131 => Compute(Code::IntAdd.plus(from(96)), 2, kind(from(96) % 2)),
        132 if is_wide => Increment(reader.u16(), reader.u16() as i16),
        132 => Increment(reader.u8().into(), (reader.u8() as i8).into()),
        133..=147 => {
            let result = Kind::of(&b"JFDIFDIJDIJFIII"[from(133)..]).unwrap_or(Word);
            Compute(Code::IntToLong.plus(from(133)), 1, result)
        }
        148..=152 => Compute(Code::IntToLong.plus(from(133)), 2, Word),
        153..=158 => If(Code::IfEqual.plus(from(153)), 1, target()),
        159..=166 => If(Code::IfEqual.plus(from(159) % 6), 2, target()),
        198..=199 => If(Code::IfEqual.plus(from(198)), 1, target()),
        167 => Goto(target()),
        200 => Goto(start.wrapping_add(reader.u32() as u16)),
        170..=171 => switch(reader, start, opcode == 170),
        172..=176 => Return(Some(kind(from(172)))),
        177 => Return(None),
        178..=184 => {
            let access = Access::from_integer(from(178) as u32).expect("they are in this order");
            Use(access, file.member(reader.u16()))
        }
        185 => Use(Access::Virtual, file.member((reader.u32() >> 16) as u16)),
        186 => {
            let index = (reader.u32() >> 16) as u16;
            Dynamic(index, file.call_site(index).1.1)
        }
        187 => New(file.name(reader.u16())),
        188 => NewArray(vec![b'[', b"ZCFDBSIJ"[usize::from(reader.u8() - 4)]], 1),
        189 => NewArray(descriptor::array_of(file.name(reader.u16())), 1),
        197 => NewArray(file.name(reader.u16()).into(), reader.u8().into()),
        190 => ArrayLength,
        191 => Throw,
        192 => Cast(file.name(reader.u16())),
        193 => InstanceOf(file.name(reader.u16())),
        194..=195 => Monitor,
        _ => panic!("no compiler for Java 17 writes the instruction {opcode}"),
    }
}

fn switch<'a>(reader: &mut Reader<'a>, start: Place, is_table: bool) -> Instruction<'a> {
    reader.at = reader.at.next_multiple_of(4);
    let target = |reader: &mut Reader<'_>| start.wrapping_add(reader.u32() as u16);
    let default = target(reader);
    let cases = match is_table {
        true => {
            (reader.u32() as i32..=reader.u32() as i32).map(|key| (key, target(reader))).collect()
        }
        false => (0..reader.u32()).map(|_| (reader.u32() as i32, target(reader))).collect(),
    };
    Instruction::Switch(cases, default)
}

impl Instruction<'_> {
    pub(crate) fn targets(&self) -> Vec<Place> {
        match self {
            Instruction::If(_, _, target) | Instruction::Goto(target) => vec![*target],
            Instruction::Switch(cases, default) => {
                cases.iter().map(|case| case.1).chain([*default]).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn goes_on(&self) -> bool {
        use Instruction::*;
        !matches!(self, Goto(_) | Switch(..) | Return(_) | Throw)
    }
}

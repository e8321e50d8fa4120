//! The usual cases of the commonest work on text. For the others, the library's own code runs.

use super::{Arguments, NOTHING, Native, int, of};
use crate::layout::STATE;
use crate::model::{FIRST_ELEMENT, Ref};
use crate::strings::{HASH_OR_COUNT, VALUE, hash_of};
use crate::{Result, Stop, Vm};

fn latin1(vm: &Vm, a: Arguments, slot: u32) -> Result<Ref> {
    vm.reference(a, slot).non_null().filter(|&own| vm.coder(own) == 0).ok_or(Stop::Declined)
}

/// They end where `room` does.
fn digits(value: i64, room: &mut [u8; 20]) -> &[u8] {
    let (mut rest, mut at) = (value.unsigned_abs(), room.len());
    while rest > 0 || at == room.len() {
        at -= 1;
        (room[at], rest) = (b'0' + (rest % 10) as u8, rest / 10);
    }
    if value < 0 {
        at -= 1;
        room[at] = b'-';
    }
    &room[at..]
}

fn number_to_string(vm: &mut Vm, value: i64) -> Result<u64> {
    let bytes = vm.new_bytes(digits(value, &mut [0; 20]))?;
    of(vm.string_of(bytes, 0)?)
}

pub(super) const INTEGER: &[(&str, Native)] =
    &[("toString(I)", |vm, a| number_to_string(vm, vm.argument::<i32>(a, 0).into()))];

pub(super) const LONG: &[(&str, Native)] =
    &[("toString(J)", |vm, a| number_to_string(vm, vm.argument(a, 0)))];

pub(super) const UTF16: &[(&str, Native)] = &[("isBigEndian", NOTHING)];

pub(super) const STRING: &[(&str, Native)] = &[
    ("length", |vm, a| {
        let string = vm.reference(a, 0);
        Ok(vm.bytes_of(string).len() as u64 >> vm.coder(string))
    }),
    ("charAt", |vm, a| {
        let byte = vm.bytes_of(latin1(vm, a, 0)?).get(vm.argument::<u32>(a, 1) as usize);
        byte.map(|&own| own.into()).ok_or(Stop::Declined)
    }),
    ("equals", |vm, a| {
        let (own, other) = (vm.reference(a, 0), vm.reference(a, 1));
        let is_alike = !other.is_null()
            && vm[other].class == vm[own].class
            && vm.coder(own) == vm.coder(other);
        Ok((is_alike && vm.bytes_of(own) == vm.bytes_of(other)).into())
    }),
    ("hashCode", |vm, a| {
        let string = latin1(vm, a, 0)?;
        if vm.get::<u32>(string.0, HASH_OR_COUNT) == 0 {
            vm.set(string.0, HASH_OR_COUNT, hash_of(vm.bytes_of(string)));
        }
        int(vm.get(string.0, HASH_OR_COUNT))
    }),
    ("intern", |vm, a| {
        let string = vm.reference(a, 0);
        if vm.permanent_room() < crate::heap::ROOM_FOR_CODE
            || vm.bytes_of(string).len() > u16::MAX.into()
        {
            return Err(
                vm.throw("java/lang/OutOfMemoryError", "too many or too long interned strings")
            );
        }
        let bytes = vm.bytes_of(string).to_vec();
        let at = vm.interned(&bytes, vm.coder(string), |_| string);
        of(vm.get(at, 0))
    }),
];

pub(super) const LATIN1: &[(&str, Native)] = &[
    ("compareTo([B[B)", |vm, a| {
        let [own, other] = [0, 1].map(|slot| vm.contents(vm.reference(a, slot)));
        let first = own.iter().zip(other).find(|(own, other)| own != other);
        int(first.map_or(own.len() as i32 - other.len() as i32, |(&own, &other)| {
            i32::from(own) - i32::from(other)
        }))
    }),
    ("indexOf([BII)", |vm, a| {
        let (wanted, start) = (vm.argument::<i32>(a, 1), vm.argument::<i32>(a, 2).max(0));
        let rest = vm.contents(vm.reference(a, 0)).get(start as usize..).unwrap_or_default();
        int(rest
            .iter()
            .position(|&own| i32::from(own) == wanted)
            .map_or(-1, |at| start + at as i32))
    }),
];

/// Gives the address of so many more bytes at the end of a builder.
fn extend(vm: &mut Vm, builder: Ref, more: u32) -> Result<u32> {
    let (mut value, count) =
        (vm.get::<Ref>(builder.0, VALUE), vm.get::<u32>(builder.0, HASH_OR_COUNT));
    if count + more > vm[value].length {
        let larger =
            vm.new_array(vm[STATE].bytes, (count + more).max(2 * vm[value].length + 2) as i32)?;
        vm.memory.copy(value.0 + FIRST_ELEMENT, larger.0 + FIRST_ELEMENT, count);
        vm.set_reference(builder, VALUE, larger);
        value = larger;
    }
    vm.set(builder.0, HASH_OR_COUNT, count + more);
    Ok(value.0 + FIRST_ELEMENT + count)
}

fn append(vm: &mut Vm, a: Arguments, bytes: &[u8]) -> Result<u64> {
    let builder = latin1(vm, a, 0)?;
    let end = extend(vm, builder, bytes.len() as u32)?;
    (0..).zip(bytes).for_each(|(offset, &byte)| vm.set(end, offset, byte));
    of(builder)
}

pub(super) const BUILDER: &[(&str, Native)] = &[
    ("append(Ljava/lang/String;", |vm, a| {
        let (builder, text) = (latin1(vm, a, 0)?, vm.get::<Ref>(latin1(vm, a, 1)?.0, VALUE));
        let end = extend(vm, builder, vm[text].length)?;
        vm.memory.copy(text.0 + FIRST_ELEMENT, end, vm[text].length);
        of(builder)
    }),
    ("append(C", |vm, a| {
        append(vm, a, &[u8::try_from(vm.argument::<u32>(a, 1)).map_err(|_| Stop::Declined)?])
    }),
    ("append(I", |vm, a| append(vm, a, digits(vm.argument::<i32>(a, 1).into(), &mut [0; 20]))),
    ("toString", |vm, a| {
        let builder = latin1(vm, a, 0)?;
        let count = vm.get(builder.0, HASH_OR_COUNT);
        let bytes = vm.new_array(vm[STATE].bytes, count)?;
        vm.memory.copy(
            vm.get::<u32>(builder.0, VALUE) + FIRST_ELEMENT,
            bytes.0 + FIRST_ELEMENT,
            count as u32,
        );
        of(vm.string_of(bytes, 0)?)
    }),
];

/// The compiler spends much of its time on names, which it keeps as arrays of characters.
pub(super) const CHAR_OPERATION: &[(&str, Native)] = &[("equals([C[C)", |vm, a| {
    let (own, other) = (vm.reference(a, 0), vm.reference(a, 1));
    Ok((own == other
        || (!own.is_null() && !other.is_null() && vm.contents(own) == vm.contents(other)))
    .into())
})];

//! The library's `Unsafe`, only for the fields of objects and the elements of arrays.

use bytemuck::Pod;

use super::{Arguments, NOTHING, Native, int, of};
use crate::model::{FIRST_ELEMENT, Ref};
use crate::{Result, Vm};

/// The slot of the first value, after the `Unsafe`, the object and the offset.
const FIRST: u32 = 4;

fn place(vm: &mut Vm, a: Arguments) -> Result<u32> {
    match vm.reference(a, 1).non_null() {
        Some(object) => Ok(object.0 + vm.argument::<u32>(a, 2)),
        None => Err(vm.refuse_class(b"memory outside of objects")),
    }
}

fn get<T: Pod + Into<i64>>(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let at = place(vm, a)?;
    Ok(vm.get::<T>(at, 0).into() as u64)
}

fn put<T: Pod>(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let at = place(vm, a)?;
    vm.set(at, 0, vm.argument::<T>(a, FIRST));
    int(0)
}

fn put_reference(vm: &mut Vm, a: Arguments) -> Result<u64> {
    vm.set_reference(vm.reference(a, 1), vm.argument(a, 2), vm.reference(a, FIRST));
    int(0)
}

fn swap<T: Pod + PartialEq>(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let at = place(vm, a)?;
    let is_expected = vm.get::<T>(at, 0) == vm.argument(a, FIRST);
    if is_expected {
        vm.set(at, 0, vm.argument::<T>(a, FIRST + size_of::<T>() as u32 / 4));
    }
    Ok(is_expected.into())
}

pub(super) const UNSAFE: &[(&str, Native)] = &[
    ("registerNatives", NOTHING),
    ("loadFence", NOTHING),
    ("storeFence", NOTHING),
    ("fullFence", NOTHING),
    ("arrayBaseOffset0", |_, _| Ok(FIRST_ELEMENT.into())),
    ("arrayIndexScale0", |vm, a| Ok(vm[vm.mirrored(vm.reference(a, 1))].size.into())),
    ("objectFieldOffset1", |vm, a| {
        Ok(vm.offset_of(vm.mirrored(vm.reference(a, 1)), &vm.text(vm.reference(a, 2), 100)).into())
    }),
    ("ensureClassInitialized0", |vm, a| vm.initialise(vm.mirrored(vm.reference(a, 1))).map(|()| 0)),
    ("getByte(Ljava", get::<i8>),
    ("getShort(Ljava", get::<i16>),
    ("getChar(Ljava", get::<u16>),
    ("getInt(Ljava", get::<i32>),
    ("getIntVolatile", get::<i32>),
    ("getLong(Ljava", get::<i64>),
    ("getLongVolatile", get::<i64>),
    ("getReference", get::<u32>),
    ("getReferenceVolatile", get::<u32>),
    ("putByte(Ljava", put::<u8>),
    ("putShort(Ljava", put::<u16>),
    ("putChar(Ljava", put::<u16>),
    ("putInt(Ljava", put::<u32>),
    ("putIntVolatile", put::<u32>),
    ("putLong(Ljava", put::<u64>),
    ("putLongVolatile", put::<u64>),
    ("putReference", put_reference),
    ("putReferenceVolatile", put_reference),
    ("compareAndSetInt", swap::<u32>),
    ("compareAndSetLong", swap::<u64>),
    ("compareAndSetReference", |vm, a| {
        let (object, offset) = (vm.reference(a, 1), vm.argument(a, 2));
        let is_expected = vm.get::<Ref>(object.0, offset) == vm.reference(a, FIRST);
        if is_expected {
            vm.set_reference(object, offset, vm.reference(a, FIRST + 1));
        }
        Ok(is_expected.into())
    }),
    ("allocateInstance", |vm, a| of(vm.new_object(vm.mirrored(vm.reference(a, 1)))?)),
];

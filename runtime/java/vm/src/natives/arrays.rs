//! Makes, copies, fills and compares arrays.

use super::{Arguments, Native, int, of};
use crate::model::{FIRST_ELEMENT, Ref};
use crate::{Result, Stop, Vm, descriptor};

pub(super) const ARRAY: &[(&str, Native)] = &[
    ("newArray", |vm, a| {
        let mirror = vm.object(a, 0)?;
        let class = vm.class(descriptor::array_of(vm.name_of(vm.mirrored(mirror))))?;
        of(vm.new_array(class, vm.argument(a, 1))?)
    }),
    ("getLength", |vm, a| {
        let array = vm.object(a, 0)?;
        Ok(vm[array].length.into())
    }),
];

pub(super) const ARRAYS: &[(&str, Native)] = &[
    ("copyOf([Ljava/lang/Object;I)", copy_of),
    ("copyOf([I", copy_of),
    ("copyOf([B", copy_of),
    ("fill([II)", fill::<u32>),
    ("fill([ZZ)", fill::<u8>),
    ("fill([DD)", fill::<u64>),
];

pub(super) const SUPPORT: &[(&str, Native)] = &[("vectorizedMismatch", |vm, a| {
    let (length, shift) = (vm.argument::<u32>(a, 6), vm.argument::<u32>(a, 7));
    let [own, other] = [0, 3].map(|slot| {
        vm.memory.bytes(vm.reference(a, slot).0, vm.argument(a, slot + 1), length << shift)
    });
    // The complement of 0 says that no element is left to compare.
    int(own
        .iter()
        .zip(other)
        .position(|(own, other)| own != other)
        .map_or(!0, |at| at as i32 >> shift))
})];

fn copy_of(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let old = vm.reference(a, 0).non_null().ok_or(Stop::Declined)?;
    let class = vm[old].class;
    let new = vm.new_array(class, vm.argument(a, 1))?;
    vm.memory.copy(
        old.0 + FIRST_ELEMENT,
        new.0 + FIRST_ELEMENT,
        vm[old].length.min(vm[new].length) * vm[class].size,
    );
    of(new)
}

fn fill<T: bytemuck::Pod>(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let (array, value) =
        (vm.reference(a, 0).non_null().ok_or(Stop::Declined)?, vm.argument::<T>(a, 1));
    for index in 0..vm[array].length {
        vm.set(array.0 + index * size_of::<T>() as u32, FIRST_ELEMENT, value);
    }
    int(0)
}

pub(super) fn copy(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let (from, to) = (vm.reference(a, 0), vm.reference(a, 2));
    if from.is_null() || to.is_null() {
        return Err(vm.throw_null());
    }
    let [start, place, count] = [1, 3, 4].map(|slot| vm.argument::<i32>(a, slot));
    let (class, other) = (vm[from].class, vm[to].class);
    if class != other || vm[class].element.is_null() {
        check_types(vm, from, to)?;
    }
    let fits = |array: Ref, at: i32| at >= 0 && count <= vm[array].length as i32 - at;
    if count < 0 || !fits(from, start) || !fits(to, place) {
        return Err(throw_bounds(vm, [("source", from, start), ("destination", to, place)], count));
    }
    let (start, size, wanted) = (start as u32, vm[class].size, vm[other].element);
    let mut good = count as u32;
    if vm[wanted].letter == 0 {
        vm.note_store(to);
        if !vm.is_kind_of(class, other) {
            good = (0..good)
                .find(|index| !vm.may_be(vm.element(from, start + index), wanted))
                .unwrap_or(good);
        }
    }
    vm.memory.copy(
        from.0 + FIRST_ELEMENT + start * size,
        to.0 + FIRST_ELEMENT + place as u32 * size,
        good * size,
    );
    if good < count as u32 {
        let [from, wanted] = [class, wanted].map(|own| descriptor::in_source(vm.name_of(own)));
        let message = match vm.descends(other, class) {
            true => format!(
                "element type mismatch: can not cast one of the elements of {from} to the type of the destination array, {wanted}"
            ),
            false => format!("type mismatch: can not copy {from} into {wanted}[]"),
        };
        return Err(vm.throw("java/lang/ArrayStoreException", &format!("arraycopy: {message}")));
    }
    int(0)
}

fn element_name(vm: &Vm, array: Ref) -> String {
    let element = vm[vm[array].class].element;
    if vm[element].letter == 0 { "object array".into() } else { vm.class_name(element) }
}

fn check_types(vm: &mut Vm, from: Ref, to: Ref) -> Result<()> {
    let element = |array: Ref| vm[vm[array].class].element;
    let message = match [("source", from), ("destination", to)]
        .into_iter()
        .find(|own| element(own.1).is_null())
    {
        Some((role, object)) => {
            format!("{role} type {} is not an array", vm.class_name(vm[object].class))
        }
        None if vm[element(from)].letter == vm[element(to)].letter => return Ok(()),
        None => format!(
            "type mismatch: can not copy {}[] into {}[]",
            element_name(vm, from),
            element_name(vm, to)
        ),
    };
    Err(vm.throw("java/lang/ArrayStoreException", &format!("arraycopy: {message}")))
}

#[cold]
fn throw_bounds(vm: &mut Vm, ends: [(&str, Ref, i32); 2], count: i32) -> Stop {
    let outside =
        |array: Ref| format!("out of bounds for {}[{}]", element_name(vm, array), vm[array].length);
    let last = |at: i32| i64::from(at) + i64::from(count);
    let too_far = ends.iter().find(|&&(_, array, at)| last(at) > vm[array].length.into());
    let message = match (ends.iter().find(|own| own.2 < 0), too_far) {
        (Some(&(role, array, at)), _) => format!("{role} index {at} {}", outside(array)),
        (None, Some(&(role, array, at))) if count >= 0 => {
            format!("last {role} index {} {}", last(at), outside(array))
        }
        _ => format!("length {count} is negative"),
    };
    vm.throw("java/lang/ArrayIndexOutOfBoundsException", &format!("arraycopy: {message}"))
}

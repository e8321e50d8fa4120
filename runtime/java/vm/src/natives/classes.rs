//! As much of `java.lang.Class` as the library needs.

use super::{Arguments, NOTHING, Native, of};
use crate::memory::Ptr;
use crate::model::{Class, flag};
use crate::{Result, Vm};

fn class(vm: &Vm, a: Arguments) -> Ptr<Class> {
    vm.mirrored(vm.reference(a, 0))
}

fn has_flag(vm: &Vm, a: Arguments, flag: u32) -> Result<u64> {
    Ok((vm[class(vm, a)].flags & flag != 0).into())
}

pub(super) const CLASS: &[(&str, Native)] = &[
    ("registerNatives", NOTHING),
    // Assertions are off, as they are unless a machine is told otherwise.
    ("desiredAssertionStatus", NOTHING),
    ("getPrimitiveClass", |vm, a| {
        let class = vm.class(vm.text(vm.reference(a, 0), 10))?;
        of(vm.mirror(class)?)
    }),
    // Only the library can call it, which does so to initialise a class of its own.
    ("forName0", |vm, a| {
        let class = vm.class(vm.text(vm.reference(a, 0), 200).replace('.', "/"))?;
        vm.initialise(class)?;
        of(vm.mirror(class)?)
    }),
    ("initClassName", |vm, a| {
        let (mirror, name) = (vm.reference(a, 0), vm.class_name(class(vm, a)));
        let at = vm.literal(name.as_bytes());
        vm.set_reference(mirror, vm.offset_of(vm[mirror].class, "name"), vm.get(at, 0));
        of(vm.get(at, 0))
    }),
    ("getSimpleName", |vm, a| {
        let at = vm.literal(vm.simple_name(class(vm, a)).as_bytes());
        of(vm.get(at, 0))
    }),
    ("isInstance", |vm, a| {
        let object = vm.reference(a, 1);
        Ok((!object.is_null() && vm.may_be(object, class(vm, a))).into())
    }),
    ("isAssignableFrom", |vm, a| {
        let other = vm.object(a, 1)?;
        Ok(vm.is_kind_of(vm.mirrored(other), class(vm, a)).into())
    }),
    ("isInterface", |vm, a| has_flag(vm, a, flag::INTERFACE)),
    ("isHidden", |vm, a| has_flag(vm, a, flag::HIDDEN)),
    ("isArray", |vm, a| Ok((!vm[class(vm, a)].element.is_null()).into())),
    ("isPrimitive", |vm, a| Ok((vm[class(vm, a)].letter != 0).into())),
    ("isRecord", |vm, a| {
        Ok(vm[class(vm, a)]
            .parent
            .non_null()
            .is_some_and(|own| vm.name_of(own) == b"java/lang/Record")
            .into())
    }),
    ("getModifiers", |vm, a| {
        Ok((vm[class(vm, a)].flags
            & (flag::PUBLIC | flag::FINAL | flag::INTERFACE | flag::ABSTRACT | flag::ENUM))
            .into())
    }),
    ("getSuperclass", |vm, a| {
        let Class { parent, flags, .. } = vm[class(vm, a)];
        if parent.is_null() || flags & flag::INTERFACE != 0 {
            Ok(0)
        } else {
            of(vm.mirror(parent)?)
        }
    }),
    ("callValues", |vm, a| {
        let name = vm.class_name(class(vm, a)).replace('.', "/");
        vm.call_static(&name, "values", &format!("()[L{name};"), &[])
    }),
];

pub(super) const MESSAGES: &[(&str, Native)] = &[("setField", |vm, a| {
    if let Some((_, field)) = vm.find_field(class(vm, a), vm.bytes_of(vm.reference(a, 1))) {
        vm.set(field.offset, 0, vm.reference(a, 2));
    }
    Ok(0)
})];

/// A map asks by reflection whether a key's class `C` itself says `implements Comparable<C>`.
pub(super) const COMPARABLE_CLASS: (&str, Native) = ("comparableClassFor", |vm, a| {
    let Some(class) = vm.reference(a, 0).non_null().map(|key| vm[key].class) else { return Ok(0) };
    let (comparable, name) = (vm.class("java/lang/Comparable")?, vm.symbol(b"compareTo"));
    let descriptor = vm.symbol(&[b"(L", vm.name_of(class), b";)I"].concat());
    let is_so = vm.slice(vm[class].interfaces).contains(&comparable)
        && vm.declared(class, name, descriptor).is_some();
    if is_so { of(vm.mirror(class)?) } else { Ok(0) }
});

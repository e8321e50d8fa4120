//! Objects, exceptions, and the way out to the host.

use super::{Arguments, NOTHING, Native, arrays, int, of};
use crate::model::{FIRST_FIELD, Method, Ref};
use crate::{Result, Vm};

/// No log keeps more.
const MAX_PRINTED_CHARACTERS: usize = 256 << 10;

pub(super) const OBJECT: &[(&str, Native)] = &[
    ("getClass", |vm, a| of(vm.mirror(vm[vm.reference(a, 0)].class)?)),
    ("hashCode", |vm, a| Ok(vm.identity_hash(vm.reference(a, 0)).into())),
    ("clone", clone),
    // With one thread, nobody waits.
    ("notifyAll", NOTHING),
];

pub(super) const SYSTEM: &[(&str, Native)] = &[
    ("registerNatives", NOTHING),
    ("arraycopy", arrays::copy),
    ("identityHashCode", |vm, a| {
        Ok(vm.reference(a, 0).non_null().map_or(0, |own| vm.identity_hash(own).into()))
    }),
    ("nanoTime", |vm, _| Ok(vm.host.nanoseconds())),
    ("currentTimeMillis", |vm, _| Ok(vm.host.nanoseconds() / 1_000_000)),
    ("gc", NOTHING),
];

pub(super) const THROWABLE: &[(&str, Native)] = &[("fillInStackTrace(I", |vm, a| {
    vm.fill_in_trace(vm.reference(a, 0))?;
    of(vm.reference(a, 0))
})];

pub(super) const STACK_TRACE_ELEMENT: &[(&str, Native)] =
    &[("initStackTraceElements", describe_frames), ("computeFormat", NOTHING)];

pub(super) const NULL_POINTER_EXCEPTION: &[(&str, Native)] =
    &[("getExtendedNPEMessage", |vm, a| {
        vm.null_message(vm.reference(a, 0)).map_or(Ok(0), |text| of(vm.new_string(&text)?))
    })];

pub(super) const MACHINE: &[(&str, Native)] = &[
    ("print", |vm, a| {
        let text = vm.text(vm.reference(a, 0), MAX_PRINTED_CHARACTERS);
        vm.host.print(&text);
        int(0)
    }),
    ("randomBits", |vm, _| Ok(vm.host.random_bits())),
    ("read", |vm, a| {
        vm.host
            .read(&vm.text(vm.reference(a, 0), 1_000))
            .map_or(Ok(0), |bytes| of(vm.new_bytes(&bytes)?))
    }),
    ("refuse", |vm, a| Err(vm.refuse(vm.text(vm.reference(a, 0), 1_000)))),
];

fn clone(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let (object, cloneable) = (vm.reference(a, 0), vm.class("java/lang/Cloneable")?);
    let (class, bytes) = (vm[object].class, vm.size_of(object));
    if !vm.is_kind_of(class, cloneable) {
        return Err(vm.throw("java/lang/CloneNotSupportedException", &vm.class_name(class)));
    }
    let copy = vm.allocate(class, bytes.into())?;
    vm.memory.copy(object.0 + FIRST_FIELD, copy.0 + FIRST_FIELD, bytes - FIRST_FIELD);
    of(copy)
}

fn describe_frames(vm: &mut Vm, a: Arguments) -> Result<u64> {
    let (elements, trace) = (vm.reference(a, 0), vm.trace_of(vm.reference(a, 1)));
    for (index, (method, origin)) in (0..vm[elements].length).zip(trace) {
        let (element, Method { class, name, .. }): (Ref, _) =
            (vm.element(elements, index), vm[method]);
        let path = match vm.is_own(class) {
            true => vm.path_of(class),
            false => {
                String::from_utf8_lossy(vm.name_of(class)).split('$').take(1).collect::<String>()
                    + ".java"
            }
        };
        let file = path.rsplit('/').next().unwrap_or_default().into();
        let mut texts = vec![
            ("declaringClass", vm.class_name(class)),
            ("methodName", String::from_utf8_lossy(vm.name(name)).into()),
            ("fileName", file),
        ];
        texts.extend((!vm.is_own(class)).then(|| ("moduleName", "java.base".into())));
        for (field, text) in texts {
            let string = vm.new_string(&text)?;
            vm.set_reference(element, vm.offset_of(vm[element].class, field), string);
        }
        vm.set(
            element.0,
            vm.offset_of(vm[element].class, "lineNumber"),
            vm.line_of(method, origin),
        );
    }
    int(0)
}

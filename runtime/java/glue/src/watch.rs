//! Tells the host which lines run, while it watches a match.
//!
//! The match must stay as it was without that. So the host counts no fuel in [`on_look`], and nothing
//! is allocated there except between `keep` and `undo`, which puts all memory back.

use std::io::Write;

use java_vm::{Arguments, Frame, Ptr, Vm};

use crate::imports::{self, go_on, keep, look, undo};

/// The moments at which the host may look.
const LINE: u32 = 0;
const CALL: u32 = 1;
const ANSWER: u32 = 2;
/// `show` knows the last two by the same numbers.
const VARIABLE: u32 = 0;

const MAX_PLACE_BYTES: usize = 400;

pub(crate) fn line(vm: &Vm) {
    look((&raw const *vm).cast(), LINE, 0);
}

#[inline(always)]
pub(crate) fn call(vm: &Vm, arguments: Arguments) {
    look((&raw const *vm).cast(), CALL, arguments.0 as usize);
}

#[inline(always)]
pub(crate) fn answer(vm: &Vm, bits: u64) {
    look((&raw const *vm).cast(), ANSWER, (&raw const bits).expose_provenance());
}

fn show(kind: u32, text: &str) {
    imports::show(kind, text.as_ptr(), text.len());
}

pub(crate) fn show_variables(vm: &Vm, frame: Ptr<Frame>) {
    for (name, value) in vm.variables(frame) {
        show(VARIABLE, &format!("{name}={value}"));
    }
}

fn showing(work: impl FnOnce()) {
    keep();
    work();
    undo();
}

#[unsafe(no_mangle)]
extern "C" fn on_look(vm: &Vm, moment: u32, detail: usize, fuel: i64) {
    if moment == LINE {
        let (frame, line) = vm.line_that_begins();
        let ([path, class, method], mut place) = (vm.names_of(frame), [0; MAX_PLACE_BYTES]);
        let mut room = &mut place[..];
        let length = [path, b"\n", class, b".", method]
            .iter()
            .map(|part| room.write(part).unwrap_or(0))
            .sum();
        if imports::step(place.as_ptr(), length, line, vm.depth(frame), fuel) != 0 {
            showing(|| show_variables(vm, frame));
        }
        return;
    }
    // What the SDK calls for itself, such as each cell for `beacons`, would hide the bot's own calls.
    let caller = vm.own_frames().next().filter(|&frame| vm.calls_inside(frame) <= 1);
    if caller.is_some_and(|frame| go_on(vm.depth(frame)) != 0) {
        showing(|| match moment {
            CALL => show(CALL, &vm.show_call(vm.running_native(), Arguments(detail as u32))),
            // SAFETY: `answer` gave the address of its own argument, and has not returned.
            _ => vm
                .show_result(vm.running_native(), unsafe {
                    *std::ptr::with_exposed_provenance(detail)
                })
                .into_iter()
                .for_each(|text| show(ANSWER, &text)),
        });
    }
}

//! The native methods of the SDK's `Host`.

use java_vm::{Arguments, Natives, Result, Vm};

use crate::imports as host;
use crate::watch;

/// Far more than the host takes of any text.
const MAX_TEXT_CHARACTERS: usize = 1 << 19;

/// As a native method gives it.
trait Bits {
    fn bits(self) -> u64;
}

impl Bits for () {
    fn bits(self) -> u64 {
        0
    }
}

impl Bits for u32 {
    fn bits(self) -> u64 {
        self.into()
    }
}

impl Bits for u64 {
    fn bits(self) -> u64 {
        self
    }
}

impl Bits for f64 {
    fn bits(self) -> u64 {
        self.to_bits()
    }
}

/// The debugger sees the call, and then its answer.
#[inline(always)]
fn watched<T: Bits>(vm: &Vm, arguments: Arguments, call: impl FnOnce() -> T) -> Result<u64> {
    watch::call(vm, arguments);
    let answer = call().bits();
    watch::answer(vm, answer);
    Ok(answer)
}

macro_rules! of_numbers {
    ($function:ident $($slot:literal)*) => {
        |vm, a| watched(vm, a, || host::$function($(vm.argument(a, $slot)),*))
    };
}

fn with_text(
    vm: &Vm,
    arguments: Arguments,
    slot: u32,
    call: impl FnOnce(*const u8, usize),
) -> Result<u64> {
    let text = vm.text(vm.reference(arguments, slot), MAX_TEXT_CHARACTERS);
    watched(vm, arguments, || call(text.as_ptr(), text.len()))
}

fn names(vm: &mut Vm, arguments: Arguments, list: impl Fn(*mut u8, usize) -> usize) -> Result<u64> {
    watch::call(vm, arguments);
    let mut bytes = vec![0; list(std::ptr::null_mut(), 0)];
    list(bytes.as_mut_ptr(), bytes.len());
    let (text, class) = (String::from_utf8_lossy(&bytes), vm.class("[Ljava/lang/String;")?);
    let array = vm.new_array(class, text.lines().count() as i32)?;
    for (index, name) in (0..).zip(text.lines()) {
        let name = vm.new_string(name)?;
        vm.set_element(array, index, name);
    }
    watch::answer(vm, array.0.into());
    Ok(array.0.into())
}

pub static NATIVES: &[Natives] = &[(
    "tankharness/Host",
    &[
        // The SDK asks for the seat on the way to much else, so the debugger does not show that.
        ("id", |_, _| Ok(host::id().into())),
        ("atlas_id", |_, _| Ok(host::atlas_id().into())),
        ("fuel_left", of_numbers!(fuel_left)),
        ("xcord", of_numbers!(xcord)),
        ("ycord", of_numbers!(ycord)),
        ("gunposition", of_numbers!(gunposition)),
        ("target_xpos", of_numbers!(target_xpos 0)),
        ("target_ypos", of_numbers!(target_ypos 0)),
        ("target_gunposition", of_numbers!(target_gunposition 0)),
        ("target_destroyed", of_numbers!(target_destroyed 0)),
        ("move", of_numbers!(drive 0)),
        ("rotateTurret", of_numbers!(rotate_turret 0)),
        ("fire", of_numbers!(fire)),
        ("inrange", of_numbers!(inrange 0)),
        ("insight", of_numbers!(insight 0)),
        ("target_insight", of_numbers!(target_insight)),
        ("distanceTo", of_numbers!(distance_to 0 1)),
        ("gunslope", of_numbers!(gunslope)),
        ("tick", of_numbers!(tick)),
        ("max_ticks", of_numbers!(max_ticks)),
        ("waitTick", of_numbers!(wait)),
        ("draw_line", of_numbers!(draw_line 0 1 2 3 4)),
        ("draw_circle", of_numbers!(draw_circle 0 1 2 3)),
        ("draw_label", |vm, a| {
            let [x, y, color] = [0, 1, 3].map(|slot| vm.argument(a, slot));
            with_text(vm, a, 2, |text, length| host::draw_label(x, y, text, length, color))
        }),
        ("wall", of_numbers!(wall 0 1)),
        ("beacon", of_numbers!(beacon 0 1)),
        ("beacon_ticks", of_numbers!(beacon_ticks)),
        ("score", of_numbers!(score 0)),
        ("reloading", of_numbers!(reloading 0)),
        ("grid_size", of_numbers!(grid_size)),
        ("shots_left", of_numbers!(shots_left)),
        ("shoot", of_numbers!(shoot 0 1)),
        ("dictionary", |vm, a| names(vm, a, host::dictionary)),
        ("new_places", |vm, a| names(vm, a, host::new_places)),
        ("letter_score", of_numbers!(letter_score 0)),
        ("atlas_score", of_numbers!(atlas_score 0)),
        ("status", of_numbers!(status 0)),
        ("recite", |vm, a| with_text(vm, a, 0, host::recite)),
        ("add_place", |vm, a| with_text(vm, a, 0, host::add_place)),
        ("declare", of_numbers!(declare)),
    ],
)];

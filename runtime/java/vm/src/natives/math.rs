//! Numbers. `libm` descends from the same C library that Java's `StrictMath` is defined by.

use super::{Native, int};

macro_rules! real {
    ($function:path) => {
        |vm, a| Ok($function(vm.argument(a, 0)).to_bits())
    };
    ($function:path, 2) => {
        |vm, a| Ok($function(vm.argument(a, 0), vm.argument(a, 2)).to_bits())
    };
}

/// In C, any power of 1 is 1.
fn pow(base: f64, power: f64) -> f64 {
    if base.abs() == 1.0 && !power.is_finite() { f64::NAN } else { libm::pow(base, power) }
}

pub(super) const STRICT_MATH: &[(&str, Native)] = &[
    ("sin", real!(libm::sin)),
    ("cos", real!(libm::cos)),
    ("tan", real!(libm::tan)),
    ("asin", real!(libm::asin)),
    ("acos", real!(libm::acos)),
    ("atan", real!(libm::atan)),
    ("atan2", real!(libm::atan2, 2)),
    ("sinh", real!(libm::sinh)),
    ("cosh", real!(libm::cosh)),
    ("tanh", real!(libm::tanh)),
    ("exp", real!(libm::exp)),
    ("expm1", real!(libm::expm1)),
    ("log", real!(libm::log)),
    ("log10", real!(libm::log10)),
    ("log1p", real!(libm::log1p)),
    ("pow", real!(pow, 2)),
    ("sqrt", real!(f64::sqrt)),
    ("floor", real!(f64::floor)),
    ("ceil", real!(f64::ceil)),
    ("rint", real!(f64::round_ties_even)),
    ("IEEEremainder", real!(libm::remainder, 2)),
];

/// The commonest go straight to Rust.
pub(super) const MATH: &[(&str, Native)] = &[
    ("sqrt", real!(f64::sqrt)),
    ("abs(D", real!(f64::abs)),
    ("abs(I", |vm, a| int(vm.argument::<i32>(a, 0).wrapping_abs())),
    ("min(I", |vm, a| int(vm.argument::<i32>(a, 0).min(vm.argument(a, 1)))),
    ("max(I", |vm, a| int(vm.argument::<i32>(a, 0).max(vm.argument(a, 1)))),
];

const SAME_BITS: Native = |vm, a| Ok(vm.argument(a, 0));

pub(super) const FLOAT: &[(&str, Native)] =
    &[("floatToRawIntBits", SAME_BITS), ("intBitsToFloat", SAME_BITS)];

pub(super) const DOUBLE: &[(&str, Native)] =
    &[("doubleToRawLongBits", SAME_BITS), ("longBitsToDouble", SAME_BITS)];

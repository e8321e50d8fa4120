//! Gives every computed NaN one bit pattern, since processors differ in the ones that they make.
//!
//! Cranelift can do this too, but it lengthens every step of a calculation, which more than doubled
//! the time of an `atan2`. Here a result that goes straight into more arithmetic is left alone, and
//! the rest get a test that the processor predicts.

use wasmparser::Operator;

use crate::code::{Code, Local};

const F32_NAN: u32 = 0x7fc0_0000;
const F64_NAN: u64 = 0x7ff8_0000_0000_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Float {
    F32,
    F64,
    F32x4,
    F64x2,
}

/// For an instruction that cannot tell one NaN from another: how many operands it takes, and its
/// result's type if that may be a new NaN. Every instruction that makes a NaN must be here.
fn arithmetic(operator: &Operator<'_>) -> Option<(usize, Option<Float>)> {
    use Operator::*;
    Some(match operator {
        F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max => (2, Some(Float::F32)),
        F32Sqrt | F32Ceil | F32Floor | F32Trunc | F32Nearest | F32DemoteF64 => {
            (1, Some(Float::F32))
        }
        F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max => (2, Some(Float::F64)),
        F64Sqrt | F64Ceil | F64Floor | F64Trunc | F64Nearest | F64PromoteF32 => {
            (1, Some(Float::F64))
        }
        F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Min | F32x4Max => (2, Some(Float::F32x4)),
        F32x4Sqrt | F32x4Ceil | F32x4Floor | F32x4Trunc | F32x4Nearest => (1, Some(Float::F32x4)),
        F32x4DemoteF64x2Zero => (1, Some(Float::F32x4)),
        F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Min | F64x2Max => (2, Some(Float::F64x2)),
        F64x2Sqrt | F64x2Ceil | F64x2Floor | F64x2Trunc | F64x2Nearest => (1, Some(Float::F64x2)),
        F64x2PromoteLowF32x4 => (1, Some(Float::F64x2)),
        F32Eq | F32Ne | F32Lt | F32Gt | F32Le | F32Ge => (2, None),
        F64Eq | F64Ne | F64Lt | F64Gt | F64Le | F64Ge => (2, None),
        LocalGet { .. } | F32Const { .. } | F64Const { .. } => (0, None),
        _ => return None,
    })
}

/// For each instruction of some straight-line code, the type of its result if the bot could see a
/// NaN's bits in it.
pub(crate) fn exposed<'a>(code: impl Iterator<Item = &'a Operator<'a>>) -> Vec<Option<Float>> {
    let mut exposed: Vec<Option<Float>> = Vec::new();
    // The instructions that made the topmost operands.
    let mut makers: Vec<usize> = Vec::new();
    for operator in code {
        let Some((operands, result)) = arithmetic(operator) else {
            makers.clear();
            exposed.push(None);
            continue;
        };
        for maker in makers.drain(makers.len().saturating_sub(operands)..) {
            // A vector may be read next in lanes of another width, which would show the bits.
            exposed[maker].take_if(|made| matches!(made, Float::F32 | Float::F64));
        }
        makers.push(exposed.len());
        exposed.push(result);
    }
    exposed
}

/// Replaces the value on top of the stack, or each of its lanes, if it is a NaN.
pub(crate) fn canonicalise(code: &mut Code, float: Float) {
    let local = code.local(match float {
        Float::F32 => Local::F32,
        Float::F64 => Local::F64,
        Float::F32x4 | Float::F64x2 => Local::V128,
    });
    let mut code = code.add();
    code.local_tee(local);
    match float {
        Float::F32 => code.f32_const(f32::from_bits(F32_NAN).into()),
        Float::F64 => code.f64_const(f64::from_bits(F64_NAN).into()),
        Float::F32x4 => code.v128_const(i128::from(F32_NAN) * 0x1_0000_0001_0000_0001_0000_0001),
        Float::F64x2 => code.v128_const(i128::from(F64_NAN) * 0x1_0000_0000_0000_0001),
    };
    code.local_get(local).local_get(local);
    // Only a NaN fails either test, but x86 needs two branches for a scalar `eq`.
    match float {
        Float::F32 => code.f32_ge().select(),
        Float::F64 => code.f64_ge().select(),
        Float::F32x4 => code.f32x4_eq().v128_bitselect(),
        Float::F64x2 => code.f64x2_eq().v128_bitselect(),
    };
}

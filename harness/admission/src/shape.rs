//! Validates a module, and measures each function against the bounds on the shape of code.

use std::collections::HashMap;

use wasmparser::{
    BinaryReaderError, FuncValidator, FuncValidatorAllocations, FunctionBody, Operator,
    OperatorsReader, Parser, Payload, ValidPayload, Validator, ValidatorResources, WasmFeatures,
};

use crate::writes::{self, Write};
use crate::{Kind, Refusal, advice, costs, limits};

/// `externref` is left out: it needs a garbage collector, and no import takes one.
const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES);

#[derive(Debug, thiserror::Error)]
enum ShapeError {
    #[error(transparent)]
    Invalid(#[from] BinaryReaderError),
    #[error(transparent)]
    PastLimit(#[from] Refusal),
}

#[derive(Default)]
pub(crate) struct Measures {
    /// Of each function that the module defines.
    pub frame_weights: Vec<u32>,
    /// The sum of [`Write::marking_cost`] over all code.
    pub marking_cost: usize,
    pub has_lasting_change: bool,
}

pub(crate) fn validate(wasm: &[u8], kind: Kind) -> Result<Measures, Refusal> {
    weigh_functions(wasm, kind).map_err(|error| match error {
        ShapeError::Invalid(error) => advice::invalid(wasm, &error),
        ShapeError::PastLimit(refusal) => refusal,
    })
}

fn weigh_functions(wasm: &[u8], kind: Kind) -> Result<Measures, ShapeError> {
    let mut validator = Validator::new_with_features(FEATURES);
    let mut parser = Parser::new(0);
    parser.set_features(FEATURES);
    let mut allocations = FuncValidatorAllocations::default();
    let mut measures = Measures::default();
    for payload in parser.parse_all(wasm) {
        let payload = payload?;
        if let Payload::CodeSectionStart { count, size, .. } = payload {
            limits::FUNCTIONS.check(count as usize)?;
            limits::CODE_BYTES.check(size as usize)?;
        }
        if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
            let mut function = function.into_validator(allocations);
            weigh(&mut function, &body, kind, &mut measures)?;
            allocations = function.into_allocations();
        }
    }
    Ok(measures)
}

fn weigh(
    validator: &mut FuncValidator<ValidatorResources>,
    body: &FunctionBody<'_>,
    kind: Kind,
    measures: &mut Measures,
) -> Result<(), ShapeError> {
    limits::FUNCTION_BYTES.check(body.as_bytes().len())?;
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let locals = validator.len_locals() as usize;
    limits::LOCALS.check(locals)?;

    let mut shape = FunctionShape::default();
    let mut operators = OperatorsReader::new(reader);
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        validator.op(offset, &operator)?;
        shape.note(&operator, validator.operand_stack_height() as usize)?;
        measures.marking_cost += Write::of(&operator).map_or(0, |write| write.marking_cost());
        measures.has_lasting_change |= writes::cannot_be_undone(&operator);
    }
    operators.finish()?;
    shape.check_totals()?;
    let share = if kind == Kind::Runtime { costs::RUNTIME_INSTRUCTIONS_A_UNIT } else { 1 };
    let weight = costs::frame_weight(locals, shape.most_operands, shape.instructions / share);
    measures.frame_weights.push(weight);
    Ok(())
}

#[derive(Default)]
struct FunctionShape {
    instructions: usize,
    most_operands: usize,
    loops: usize,
    branches: usize,
    /// For each open block, whether it is a loop.
    open_blocks: Vec<bool>,
    open_loops: usize,
    locals: HashMap<u32, LocalUse>,
}

/// A local is long-lived if it is read where a branch lies between that and its last write.
/// The compiler's work grows with the number of those times the number of branches.
#[derive(Default)]
struct LocalUse {
    written_after_branches: Option<usize>,
    long_lived: bool,
}

impl FunctionShape {
    fn note(&mut self, operator: &Operator<'_>, operands: usize) -> Result<(), Refusal> {
        use Operator::*;
        self.instructions += 1;
        self.most_operands = self.most_operands.max(operands);
        match *operator {
            Block { .. } => self.open_blocks.push(false),
            If { .. } => {
                self.open_blocks.push(false);
                self.branches += 1;
            }
            Loop { .. } => {
                self.open_blocks.push(true);
                self.open_loops += 1;
                self.loops += 1;
                self.branches += 1;
            }
            End => {
                self.open_loops -= usize::from(self.open_blocks.pop() == Some(true));
                self.branches += 1;
            }
            Else | BrIf { .. } | BrTable { .. } | Call { .. } | CallIndirect { .. } => {
                self.branches += 1
            }
            LocalSet { local_index } | LocalTee { local_index } => {
                self.locals.entry(local_index).or_default().written_after_branches =
                    Some(self.branches);
            }
            LocalGet { local_index } => {
                let local = self.locals.entry(local_index).or_default();
                local.long_lived |= local.written_after_branches != Some(self.branches);
            }
            _ => self.branches += usize::from(crate::writer::is_bulk(operator)),
        }
        limits::OPERANDS.check(operands)?;
        limits::LOOP_DEPTH.check(self.open_loops)?;
        limits::BLOCK_DEPTH.check(self.open_blocks.len())
    }

    fn check_totals(&self) -> Result<(), Refusal> {
        limits::LOOPS.check(self.loops)?;
        limits::BRANCHES.check(self.branches)?;
        let long_lived = self.locals.values().filter(|local| local.long_lived).count();
        limits::TANGLE.check((long_lived + self.most_operands) * self.branches)
    }
}

//! Adds a cheaper count of fuel and call depth to one function of a runtime that asks for it.
//!
//! An interpreter branches every few instructions, so paying for each run would take a sixth of its
//! time. Here a cost is *owed* until the code loops, returns or calls the host, or until much is owed
//! at a branch. Where paths join, the least that any of them owes is carried on. The count is
//! therefore a little lower than the exact one, and it is the same on every machine.
//!
//! Stored runs hold such runtimes, so any change to the count needs a new name for
//! [`crate::runtime::ESTIMATE_SECTION`].

use wasm_encoder::BlockType;
use wasm_encoder::reencode::{Error, Reencode};
use wasmparser::{Operator, ValType};

use crate::writer::{Instruction, Writer};
use crate::{costs, look, nans};

/// The most that may be owed at a branch, and so the most that one join can forgive.
const MAX_OWED: u64 = 48;

/// `None` stands for a place that no path reaches.
type Owed = Option<u64>;

fn least(a: Owed, b: Owed) -> Owed {
    a.into_iter().chain(b).min()
}

#[derive(Default)]
struct Label {
    is_loop: bool,
    /// By the branches to its end.
    at_end: Owed,
    /// By the path that skips the first arm of an `if`.
    at_else: Owed,
}

struct Meter<'a, 'b> {
    writer: &'a mut Writer<'b>,
    /// The open blocks. The function's own is first.
    blocks: Vec<Label>,
    owed: Owed,
    /// 0 for a function that calls no other, since that can add only one frame.
    weight: i32,
}

pub(crate) fn meter(
    writer: &mut Writer<'_>,
    instructions: &[Instruction<'_>],
    result: Option<ValType>,
    weight: u32,
) -> Result<(), Error> {
    let operators = || instructions.iter().map(|(operator, _)| operator);
    let calls = operators()
        .any(|operator| matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. }));
    let weight = if calls { weight + bytes_on_own_stack(instructions) } else { 0 };
    let result = result.map(|result| writer.layout.val_type(result)).transpose()?;
    let whole = result.map_or(BlockType::Empty, BlockType::Result);
    let blocks = vec![Label::default()];
    let mut meter = Meter { writer, blocks, owed: Some(0), weight: weight as i32 };
    meter.enter();
    // The function's own `end` closes this block, so a branch out of the function pays too.
    meter.writer.code.add().block(whole);
    for (instruction, float) in instructions.iter().zip(nans::exposed(operators())) {
        meter.write(instruction)?;
        if let Some(float) = float {
            nans::canonicalise(&mut meter.writer.code, float);
        }
    }
    meter.leave();
    meter.writer.code.add().end();
    Ok(())
}

/// What C's compiler takes from the stack in the module's memory. As part of the weight, it makes
/// a deep recursion end at the call-depth limit, before that stack overflows.
fn bytes_on_own_stack(instructions: &[Instruction<'_>]) -> u32 {
    use Operator::{GlobalGet, I32Const, I32Sub};
    let taken = instructions.array_windows().find_map(|window| match window {
        [(GlobalGet { .. }, _), (I32Const { value }, _), (I32Sub, _)] => Some(*value as u32),
        _ => None,
    });
    taken.unwrap_or(0).min(costs::MAX_STACK_WEIGHT)
}

impl Meter<'_, '_> {
    fn enter(&mut self) {
        if self.weight > 0 {
            self.add_weight(self.weight);
            self.writer.code.add().global_get(self.writer.layout.stack_global);
            self.writer.check_depth();
            self.writer.check_fuel();
        }
    }

    fn leave(&mut self) {
        self.pay_over(0);
        if self.weight > 0 {
            self.add_weight(-self.weight);
        }
    }

    fn add_weight(&mut self, weight: i32) {
        let stack = self.writer.layout.stack_global;
        self.writer.code.add().global_get(stack).i32_const(weight).i32_add().global_set(stack);
    }

    /// Pays all that is owed, if that is more than `most`.
    fn pay_over(&mut self, most: u64) {
        if let Some(owed) = self.owed.as_mut().filter(|owed| **owed > most) {
            let cost = std::mem::take(owed);
            self.writer.code.charge(|code| _ = code.i64_const(cost as i64));
        }
    }

    fn branch(&mut self, depths: &[u32]) {
        let innermost = self.blocks.len() - 1;
        let repeats = depths.iter().any(|&depth| self.blocks[innermost - depth as usize].is_loop);
        self.pay_over(if repeats { 0 } else { MAX_OWED });
        for &depth in depths {
            let target = &mut self.blocks[innermost - depth as usize];
            target.at_end = least(target.at_end, self.owed.filter(|_| !target.is_loop));
        }
    }

    fn write(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        use Operator::*;
        let (operator, imported) = (&instruction.0, self.writer.layout.imported_functions);
        let Writer { layout, code, .. } = &mut *self.writer;
        if let Some((look, board)) =
            layout.look.zip(layout.board).filter(|(look, _)| look.is_called_by(operator))
        {
            look::write(code, board, layout.function(look.hook), layout.fuel_global);
            return Ok(());
        }
        self.owed = self.owed.map(|owed| owed + costs::of(operator, imported));
        match operator {
            Block { .. } => self.blocks.push(Default::default()),
            Loop { .. } => {
                self.pay_over(0);
                self.blocks.push(Label { is_loop: true, ..Default::default() });
            }
            If { .. } => {
                self.pay_over(MAX_OWED);
                self.blocks.push(Label { at_else: self.owed, ..Default::default() });
            }
            Else => {
                self.branch(&[0]);
                self.owed = self.blocks.last_mut().and_then(|block| block.at_else.take());
            }
            End => {
                let block = self.blocks.pop().expect("the module is valid");
                if let joining @ Some(_) = least(block.at_end, block.at_else) {
                    self.pay_over(MAX_OWED);
                    self.owed = least(self.owed, joining);
                }
            }
            Br { relative_depth } | BrIf { relative_depth } => self.branch(&[*relative_depth]),
            BrTable { targets } => {
                let depths = targets.targets().chain([Ok(targets.default())]);
                self.branch(&depths.collect::<Result<Vec<_>, _>>()?);
            }
            Return => self.leave(),
            Call { function_index } if *function_index < imported => {
                self.pay_over(0);
                self.writer.check_fuel();
            }
            _ => {}
        }
        self.writer.write(instruction);
        match operator {
            Loop { .. } => self.writer.check_fuel(),
            Br { .. } | BrTable { .. } | Return | Unreachable => self.owed = None,
            _ => {}
        }
        Ok(())
    }
}

//! Adds the fuel and call-depth counting to one function.
//!
//! A *run* is a stretch of code that ends at a branch, a join or a call. It is paid for as it is
//! entered. The balance is checked on entering a function or a loop, before any call that may reach
//! the host, and after a bulk instruction: so nothing repeats, and no action is taken, on credit.

use std::ops::Range;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{BlockType, BranchHint, Function, ValType};
use wasmparser::{FunctionBody, Operator};

use crate::metered::Layout;
use crate::{costs, nans};

pub fn is_bulk(operator: &Operator<'_>) -> bool {
    is_bulk_memory(operator)
        || matches!(
            operator,
            Operator::TableFill { .. } | Operator::TableCopy { .. } | Operator::TableInit { .. }
        )
}

fn is_bulk_memory(operator: &Operator<'_>) -> bool {
    matches!(
        operator,
        Operator::MemoryFill { .. } | Operator::MemoryCopy { .. } | Operator::MemoryInit { .. }
    )
}

fn ends_run(operator: &Operator<'_>) -> bool {
    use Operator::*;
    matches!(operator, Loop { .. } | If { .. } | Else | End | Return | Unreachable)
        || matches!(
            operator,
            Br { .. } | BrIf { .. } | BrTable { .. } | Call { .. } | CallIndirect { .. }
        )
        || is_bulk(operator)
}

struct Writer<'a> {
    wasm: &'a [u8],
    layout: &'a mut Layout,
    function: Function,
    /// Marks the added branches as rarely taken, which keeps them out of the hot path.
    hints: Vec<BranchHint>,
    /// Holds the weight of the call stack, this frame included.
    stack_local: u32,
    /// Holds the length given to a bulk instruction.
    length_local: u32,
    first_float_local: u32,
}

pub fn meter(
    wasm: &[u8],
    body: &FunctionBody<'_>,
    params: u32,
    weight: u32,
    layout: &mut Layout,
) -> Result<(Function, Vec<BranchHint>), Error> {
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        locals.push((count, layout.val_type(ty)?));
    }
    let stack_local = params + locals.iter().map(|(count, _)| count).sum::<u32>();
    locals.push((2, ValType::I32));
    locals.extend(nans::LOCALS.map(|ty| (1, ty)));
    let function = Function::new(locals);
    let mut writer = Writer {
        wasm,
        layout,
        function,
        hints: Vec::new(),
        stack_local,
        length_local: stack_local + 1,
        first_float_local: stack_local + 2,
    };
    writer.enter_frame(weight);

    let mut operators = body.get_operators_reader()?;
    let mut run = Vec::new();
    let mut check_due = true;
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        let (is_last, is_loop) = (ends_run(&operator), matches!(operator, Operator::Loop { .. }));
        let check_next = is_loop || is_bulk(&operator);
        run.push((operator, start..operators.original_position()));
        if is_last {
            // A run that leads straight into a loop can leave its check to that loop's head.
            writer.write_run(&run, check_due && !is_loop);
            check_due = check_next;
            run.clear();
        }
    }
    Ok((writer.function, writer.hints))
}

impl Writer<'_> {
    fn enter_frame(&mut self, weight: u32) {
        let mut code = self.function.instructions();
        code.global_get(self.layout.stack_global).i32_const(weight as i32).i32_add();
        code.local_tee(self.stack_local).i32_const(costs::MAX_STACK_WEIGHT as i32).i32_gt_u();
        self.open_rare_branch();
        self.function.instructions().call(self.layout.too_deep()).unreachable().end();
    }

    fn write_run(&mut self, run: &[(Operator<'_>, Range<usize>)], check_due: bool) {
        let (fuel, imported) = (self.layout.fuel_global, self.layout.imported_functions);
        let cost: u64 = run.iter().map(|(operator, _)| costs::of(operator, imported)).sum();
        if cost > 0 {
            self.function
                .instructions()
                .global_get(fuel)
                .i64_const(cost as i64)
                .i64_sub()
                .global_set(fuel);
        }
        let may_reach_host = match run.last() {
            Some((Operator::Call { function_index }, _)) => *function_index < imported,
            last => matches!(last, Some((Operator::CallIndirect { .. }, _))),
        };
        if check_due || may_reach_host {
            self.function.instructions().global_get(fuel).i64_const(0).i64_lt_s();
            self.open_rare_branch();
            self.function.instructions().call(self.layout.out_of_fuel()).end();
        }
        let exposed = nans::exposed(run.iter().map(|(operator, _)| operator));
        for ((operator, source), float) in run.iter().zip(exposed) {
            self.write_operator(operator, source.clone());
            if let Some(float) = float {
                nans::canonicalise(
                    &mut self.function.instructions(),
                    float,
                    self.first_float_local,
                );
            }
        }
    }

    fn write_operator(&mut self, operator: &Operator<'_>, source: Range<usize>) {
        let mut code = self.function.instructions();
        if is_bulk(operator) {
            code.local_tee(self.length_local);
        }
        // Each caller hands the weight down afresh, so nothing needs undoing on the way out.
        let may_enter_bot = match *operator {
            Operator::Call { function_index } => function_index >= self.layout.imported_functions,
            _ => matches!(operator, Operator::CallIndirect { .. }),
        };
        if may_enter_bot {
            code.local_get(self.stack_local).global_set(self.layout.stack_global);
        }
        match *operator {
            Operator::Call { function_index } => {
                code.call(self.layout.function(function_index));
            }
            Operator::RefFunc { function_index } => {
                let function = self.layout.function(function_index);
                self.layout.referenced.insert(function);
                code.ref_func(function);
            }
            Operator::MemoryInit { data_index, mem } => {
                code.memory_init(mem, self.layout.data(data_index));
            }
            Operator::DataDrop { data_index } => {
                code.data_drop(self.layout.data(data_index));
            }
            _ => {
                self.function.raw(self.wasm[source].iter().copied());
            }
        }
        if is_bulk(operator) {
            self.charge_length(operator);
        }
    }

    /// Charged afterwards, so that an absurd length traps at once instead of being saved up for.
    fn charge_length(&mut self, operator: &Operator<'_>) {
        let mut code = self.function.instructions();
        code.global_get(self.layout.fuel_global).local_get(self.length_local).i64_extend_i32_u();
        if is_bulk_memory(operator) {
            code.i64_const(costs::BULK_BYTES_SHIFT).i64_shr_u();
        } else {
            code.i64_const(costs::TABLE_ENTRY).i64_mul();
        }
        code.i64_sub().global_set(self.layout.fuel_global);
    }

    fn open_rare_branch(&mut self) {
        let branch_func_offset = self.function.byte_len() as u32;
        self.hints.push(BranchHint { branch_func_offset, branch_hint_value: 0 });
        self.function.instructions().if_(BlockType::Empty);
    }
}

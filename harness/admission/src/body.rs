//! Adds the fuel and call-depth counting to one function.
//!
//! A *run* is a stretch of code that ends at a branch, a join or a call. It is paid for as it is
//! entered. The balance is checked on entering a function or a loop, before any call that may reach
//! the host, and after a bulk instruction: so nothing repeats, and no action is taken, on credit.

use std::ops::Range;

use wasm_encoder::reencode::{Error, Reencode};
use wasmparser::{FunctionBody, Operator};

use crate::code::{Code, Local};
use crate::layout::Layout;
use crate::shortcuts::CallSite;
use crate::writes::Write;
use crate::{costs, nans};

pub(crate) fn is_bulk(operator: &Operator<'_>) -> bool {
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
    code: Code,
}

pub(crate) fn meter(
    wasm: &[u8],
    body: &FunctionBody<'_>,
    params: u32,
    weight: u32,
    layout: &mut Layout,
) -> Result<Code, Error> {
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        locals.push((count, layout.val_type(ty)?));
    }
    let code = Code::new(params, locals, layout.fuel_global);
    let mut writer = Writer { wasm, layout, code };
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
    Ok(writer.code)
}

impl Writer<'_> {
    fn enter_frame(&mut self, weight: u32) {
        let stack = self.code.local(Local::Stack);
        let mut code = self.code.add();
        code.global_get(self.layout.stack_global).i32_const(weight as i32).i32_add();
        code.local_tee(stack).i32_const(costs::MAX_STACK_WEIGHT as i32).i32_gt_u();
        self.code.if_rarely().call(self.layout.too_deep()).unreachable().end();
        self.code.reload_fuel();
    }

    fn write_run(&mut self, run: &[(Operator<'_>, Range<usize>)], check_due: bool) {
        let (fuel, imported) = (self.code.local(Local::Fuel), self.layout.imported_functions);
        let cost: u64 = run.iter().map(|(operator, _)| costs::of(operator, imported)).sum();
        if cost > 0 {
            self.code.charge(|code| _ = code.i64_const(cost as i64));
        }
        let may_reach_host = match run.last() {
            Some((Operator::Call { function_index }, _)) => *function_index < imported,
            last => matches!(last, Some((Operator::CallIndirect { .. }, _))),
        };
        if check_due || may_reach_host {
            self.code.add().local_get(fuel).i64_const(0).i64_lt_s();
            self.code.if_rarely();
            self.code.call(self.layout.out_of_fuel()).end();
        }
        let exposed = nans::exposed(run.iter().map(|(operator, _)| operator));
        for ((operator, source), float) in run.iter().zip(exposed) {
            self.write_operator(operator, source.clone());
            if let Some(float) = float {
                nans::canonicalise(&mut self.code, float);
            }
        }
    }

    fn write_operator(&mut self, operator: &Operator<'_>, source: Range<usize>) {
        let [stack, length] = [Local::Stack, Local::Length].map(|local| self.code.local(local));
        if is_bulk(operator) {
            self.code.add().local_tee(length);
        }
        // Each caller hands the weight down afresh, so nothing needs undoing on the way out.
        let may_enter_bot = match *operator {
            Operator::Call { function_index } => function_index >= self.layout.imported_functions,
            _ => matches!(operator, Operator::CallIndirect { .. }),
        };
        if may_enter_bot {
            self.code.add().local_get(stack).global_set(self.layout.stack_global);
        }
        match Write::of(operator).zip(self.layout.board).filter(|_| self.layout.can_be_undone) {
            Some((write, board)) => {
                write.note_address(&mut self.code);
                self.copy_operator(operator, source);
                write.mark(&mut self.code, board);
            }
            None => self.copy_operator(operator, source),
        }
        if is_bulk(operator) {
            self.charge_length(operator);
        }
    }

    fn copy_operator(&mut self, operator: &Operator<'_>, source: Range<usize>) {
        let mut code = self.code.add();
        match *operator {
            Operator::Call { function_index } => self.call(function_index),
            Operator::CallIndirect { type_index, table_index } => {
                code.call_indirect(table_index, type_index);
                self.code.reload_fuel();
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
                self.code.function.raw(self.wasm[source].iter().copied());
            }
        }
    }

    fn call(&mut self, original: u32) {
        let function = self.layout.function(original);
        if let Some(import) = self.layout.imports.get(original as usize)
            && let Some(board) = self.layout.board
            && self.layout.shortcuts_left > 0
            && (CallSite { code: &mut self.code, board, function }).shorten(import)
        {
            self.layout.shortcuts_left -= 1;
        } else {
            self.code.call(function);
        }
    }

    /// Charged afterwards, so that an absurd length traps at once instead of being saved up for.
    fn charge_length(&mut self, operator: &Operator<'_>) {
        let length = self.code.local(Local::Length);
        self.code.charge(|code| {
            code.local_get(length).i64_extend_i32_u();
            if is_bulk_memory(operator) {
                code.i64_const(costs::BULK_BYTES_SHIFT).i64_shr_u();
            } else {
                code.i64_const(costs::TABLE_ENTRY).i64_mul();
            }
        });
    }
}

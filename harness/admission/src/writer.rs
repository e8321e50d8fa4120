//! Copies a function's instructions into the rewritten module, with what every meter adds to them.

use std::ops::Range;

use wasm_encoder::reencode::{Error, Reencode};
use wasmparser::{FunctionBody, Operator};

use crate::code::{Code, Local};
use crate::costs;
use crate::layout::Layout;
use crate::shortcuts::CallSite;
use crate::writes::Write;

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

/// An instruction, and where it lies in the file.
pub(crate) type Instruction<'a> = (Operator<'a>, Range<usize>);

pub(crate) fn instructions<'a>(body: &FunctionBody<'a>) -> Result<Vec<Instruction<'a>>, Error> {
    let (mut operators, mut all) = (body.get_operators_reader()?, Vec::new());
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        all.push((operator, start..operators.original_position()));
    }
    Ok(all)
}

pub(crate) struct Writer<'a> {
    wasm: &'a [u8],
    pub layout: &'a mut Layout,
    pub code: Code,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(
        wasm: &'a [u8],
        body: &FunctionBody<'_>,
        params: usize,
        layout: &'a mut Layout,
    ) -> Result<Self, Error> {
        let mut locals = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, ty) = group?;
            locals.push((count, layout.val_type(ty)?));
        }
        let code = Code::new(params as u32, locals, layout.fuel_global, !layout.estimates_fuel);
        Ok(Writer { wasm, layout, code })
    }

    pub(crate) fn check_fuel(&mut self) {
        self.code.get_fuel().i64_const(0).i64_lt_s();
        self.code.if_rarely();
        self.code.call(self.layout.out_of_fuel()).end();
    }

    /// Takes the weight of the call stack from the operand stack.
    pub(crate) fn check_depth(&mut self) {
        self.code.add().i32_const(costs::MAX_STACK_WEIGHT as i32).i32_gt_u();
        self.code.if_rarely().call(self.layout.too_deep()).unreachable().end();
    }

    pub(crate) fn write(&mut self, (operator, source): &Instruction<'_>) {
        let (length, source) = (self.code.local(Local::Length), source.clone());
        if is_bulk(operator) {
            self.code.add().local_tee(length);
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

//! Adds the exact counting of fuel and call depth to one function.
//!
//! A *run* is a stretch of code that ends at a branch, a join or a call. It is paid for as it is
//! entered. The balance is checked on entering a function or a loop, before any call that may reach
//! the host, and after a bulk instruction: so nothing repeats, and no action is taken, on credit.

use wasmparser::Operator;

use crate::code::Local;
use crate::writer::{Instruction, Writer, is_bulk};
use crate::{costs, nans};

fn ends_run(operator: &Operator<'_>) -> bool {
    use Operator::*;
    matches!(operator, Loop { .. } | If { .. } | Else | End | Return | Unreachable)
        || matches!(
            operator,
            Br { .. } | BrIf { .. } | BrTable { .. } | Call { .. } | CallIndirect { .. }
        )
        || is_bulk(operator)
}

pub(crate) fn meter(writer: &mut Writer<'_>, instructions: &[Instruction<'_>], weight: u32) {
    let (stack, stack_global) = (writer.code.local(Local::Stack), writer.layout.stack_global);
    writer.code.add().global_get(stack_global).i32_const(weight as i32).i32_add().local_tee(stack);
    writer.check_depth();
    writer.code.reload_fuel();

    let mut check_due = true;
    for run in instructions.split_inclusive(|(operator, _)| ends_run(operator)) {
        let (last, _) = &run[run.len() - 1];
        let is_loop = matches!(last, Operator::Loop { .. });
        // A run that leads straight into a loop can leave its check to that loop's head.
        write_run(writer, run, check_due && !is_loop);
        check_due = is_loop || is_bulk(last);
    }
}

fn write_run(writer: &mut Writer<'_>, run: &[Instruction<'_>], check_due: bool) {
    let imported = writer.layout.imported_functions;
    let cost: u64 = run.iter().map(|(operator, _)| costs::of(operator, imported)).sum();
    if cost > 0 {
        writer.code.charge(|code| _ = code.i64_const(cost as i64));
    }
    let (may_reach_host, may_enter_bot) = match run[run.len() - 1].0 {
        Operator::Call { function_index } => {
            (function_index < imported, function_index >= imported)
        }
        Operator::CallIndirect { .. } => (true, true),
        _ => (false, false),
    };
    if check_due || may_reach_host {
        writer.check_fuel();
    }
    // Each caller hands the weight down afresh, so nothing needs undoing on the way out.
    if may_enter_bot {
        let stack = writer.code.local(Local::Stack);
        writer.code.add().local_get(stack).global_set(writer.layout.stack_global);
    }
    let exposed = nans::exposed(run.iter().map(|(operator, _)| operator));
    for (instruction, float) in run.iter().zip(exposed) {
        writer.write(instruction);
        if let Some(float) = float {
            nans::canonicalise(&mut writer.code, float);
        }
    }
}

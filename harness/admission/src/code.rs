//! A function that is being written, with the scratch locals that added code may use.

use wasm_encoder::ValType::{F32, F64, I32, I64, V128};
use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink, ValType};

/// No value is left in one of these while the bot's own code runs, except in the first two.
#[derive(Clone, Copy)]
pub(crate) enum Local {
    /// The weight of the call stack, this frame included.
    Stack,
    /// A copy of the fuel left. The global is kept up to date too, since a trap may come at any time.
    Fuel,
    I64,
    A,
    B,
    /// The length given to a bulk instruction.
    Length,
    F32,
    F64,
    V128,
}

const LOCALS: [(u32, ValType); 6] = [(1, I32), (2, I64), (3, I32), (1, F32), (1, F64), (1, V128)];

pub(crate) struct Code {
    pub function: Function,
    /// Marks added branches as rarely taken, which keeps them out of the hot path.
    pub hints: Vec<BranchHint>,
    first_local: u32,
    fuel_global: u32,
    /// Whether [`Local::Fuel`] is used.
    copies_fuel: bool,
}

impl Code {
    pub(crate) fn new(
        params: u32,
        mut locals: Vec<(u32, ValType)>,
        fuel_global: u32,
        copies_fuel: bool,
    ) -> Self {
        let first_local = params + locals.iter().map(|(count, _)| count).sum::<u32>();
        locals.extend(LOCALS);
        Code {
            function: Function::new(locals),
            hints: Vec::new(),
            first_local,
            fuel_global,
            copies_fuel,
        }
    }

    pub(crate) fn local(&self, local: Local) -> u32 {
        self.first_local + local as u32
    }

    pub(crate) fn add(&mut self) -> InstructionSink<'_> {
        self.function.instructions()
    }

    /// Must follow every call, since the callee or the host may have changed the fuel.
    pub(crate) fn reload_fuel(&mut self) -> InstructionSink<'_> {
        let (global, local) = (self.fuel_global, self.local(Local::Fuel));
        if self.copies_fuel {
            self.add().global_get(global).local_set(local);
        }
        self.add()
    }

    pub(crate) fn get_fuel(&mut self) -> InstructionSink<'_> {
        let (global, local) = (self.fuel_global, self.local(Local::Fuel));
        if self.copies_fuel {
            self.add().local_get(local);
        } else {
            self.add().global_get(global);
        }
        self.add()
    }

    /// Takes from the fuel what `cost` puts on the stack.
    pub(crate) fn charge(&mut self, cost: impl FnOnce(&mut InstructionSink<'_>)) {
        let (global, local) = (self.fuel_global, self.local(Local::Fuel));
        cost(&mut self.get_fuel());
        self.add().i64_sub().local_tee(local).global_set(global);
    }

    pub(crate) fn call(&mut self, function: u32) -> InstructionSink<'_> {
        self.add().call(function);
        self.reload_fuel()
    }

    /// Opens an `if` that is rarely taken.
    pub(crate) fn if_rarely(&mut self) -> InstructionSink<'_> {
        let branch_func_offset = self.function.byte_len() as u32;
        self.hints.push(BranchHint { branch_func_offset, branch_hint_value: 0 });
        self.add().if_(BlockType::Empty);
        self.add()
    }
}

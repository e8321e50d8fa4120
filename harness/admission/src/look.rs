//! Puts the debugger's hook in the place of a runtime's calls of [`LOOK`].

use wasmparser::{ExternalKind, Operator, ValType};

use crate::abi::Import;
use crate::board::{Board, BoardField};
use crate::code::{Code, Local};
use crate::outline::Outline;
use crate::runtime::{LOOK, MODULE, ON_LOOK};

/// Only the harness's own runtime is ever watched, so the hook needs no limit.
const UNCOUNTED_FUEL: i64 = i64::MAX / 2;

/// The original indices of the import, and of the function that it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    import: u32,
    pub hook: u32,
}

impl Look {
    pub(crate) fn of(outline: &Outline<'_>, imports: &[&Import]) -> Option<Self> {
        use ValType::{I32, I64};
        let import = imports.iter().position(|own| (own.module, own.name) == (MODULE, LOOK))?;
        let hook = outline.exported(ON_LOOK, ExternalKind::Func)?;
        let ty = outline.type_of(hook);
        (ty.params() == [I32, I32, I32, I64] && ty.results().is_empty())
            .then_some(Look { import: import as u32, hook })
    }

    pub(crate) fn is_called_by(self, operator: &Operator<'_>) -> bool {
        matches!(operator, Operator::Call { function_index } if *function_index == self.import)
    }
}

/// `hook` is the function's new index. The fuel is the same after this as before it.
pub(crate) fn write(code: &mut Code, board: Board, hook: u32, fuel_global: u32) {
    let ([a, b, c], fuel) =
        ([Local::A, Local::B, Local::Length].map(|own| code.local(own)), code.local(Local::I64));
    code.add().local_set(c).local_set(b).local_set(a);
    code.add().i32_const(0).i32_load(board.field(BoardField::Watched));
    code.if_rarely().global_get(fuel_global).local_set(fuel);
    code.add().i64_const(UNCOUNTED_FUEL).global_set(fuel_global);
    code.add().local_get(a).local_get(b).local_get(c).local_get(fuel).call(hook);
    code.add().local_get(fuel).global_set(fuel_global).end();
}

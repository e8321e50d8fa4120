//! Rewrites a valid module so that it counts its own fuel and call depth.
//!
//! Counting in the module, not in the runtime, makes both the same under any build of any runtime.
//! The bot cannot reach what is added: its own indices were validated before they existed, and
//! none of its exports keeps its name.

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{
    BranchHints, CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, EntityType,
    ExportKind, ExportSection, Function, FunctionSection, GlobalSection, GlobalType, ImportSection,
    MemorySection, Module, TableSection, TypeSection, ValType,
};
use wasmparser::{ExternalKind, GlobalSectionReader, Parser, Payload};

use crate::board::Board;
use crate::layout::{ADDED_IMPORTS, Layout};
use crate::outline::{self, INITIALIZE, Outline};
use crate::writer::{self, Writer};
use crate::{body, estimate};

/// The module of the two added imports, which take and return nothing.
pub const METER: &str = "meter";
/// Called when the fuel has gone below zero. It returns once there is fuel again.
pub const OUT_OF_FUEL: &str = "out_of_fuel";
/// Called when the call-depth limit is passed. It must not return.
pub const TOO_DEEP: &str = "too_deep";

/// The exported `i64` that holds the fuel left.
pub const FUEL: &str = "fuel";
/// The bot's memory, if it exported it under this name.
pub const MEMORY: &str = "memory";
/// The bot's memory, if it has one, for the host to fill with its data.
pub const ANY_MEMORY: &str = "any_memory";
/// Runs the start function and `_initialize`; absent if there is neither. Like each game's entry
/// point, it takes the fuel to run on and returns what is left.
pub const START_UP: &str = "start_up";
/// The memory that [`crate::board`] describes; absent from a plain module.
pub const BOARD: &str = "board";
/// Starts the name of each of the bot's mutable globals, in a module that can be undone.
pub const VARIABLE: &str = "variable ";

/// The index in the bot's own file of a function that the metered module defines.
pub fn original_function_index(metered_index: u32) -> u32 {
    metered_index.saturating_sub(ADDED_IMPORTS)
}

#[derive(Default)]
struct Sections {
    types: TypeSection,
    imports: ImportSection,
    functions: FunctionSection,
    tables: TableSection,
    memories: MemorySection,
    globals: GlobalSection,
    exports: ExportSection,
    elements: ElementSection,
    hints: BranchHints,
    code: CodeSection,
}

pub(crate) fn rewrite(
    wasm: &[u8],
    outline: &Outline<'_>,
    layout: &mut Layout,
    memory_limit_mib: u32,
) -> Result<Vec<u8>, Error> {
    let mut out = Sections::default();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(s) => layout.parse_type_section(&mut out.types, s)?,
            Payload::ImportSection(s) => layout.parse_import_section(&mut out.imports, s)?,
            Payload::FunctionSection(s) => layout.parse_function_section(&mut out.functions, s)?,
            Payload::TableSection(s) => layout.parse_table_section(&mut out.tables, s)?,
            Payload::MemorySection(s) => layout.parse_memory_section(&mut out.memories, s)?,
            Payload::GlobalSection(s) => out.add_globals(s, layout)?,
            Payload::ElementSection(s) => layout.parse_element_section(&mut out.elements, s)?,
            Payload::CodeSectionEntry(code) => {
                let index = layout.imported_functions + out.code.len();
                let (ty, instructions) = (outline.type_of(index), writer::instructions(&code)?);
                let weight = layout.frame_weights[out.code.len() as usize];
                let mut writer = Writer::new(wasm, &code, ty.params().len(), layout)?;
                if writer.layout.estimates_fuel {
                    let result = ty.results().first().copied();
                    estimate::meter(&mut writer, &instructions, result, weight)?;
                } else {
                    body::meter(&mut writer, &instructions, weight);
                }
                let code = writer.code;
                out.hints.function_hints(layout.function(index), code.hints);
                out.code.function(&code.function);
            }
            _ => {}
        }
    }
    out.add_meter(outline, layout);
    out.add_entry_points(outline, layout);
    if let Some(Board(index)) = layout.board {
        out.memories.memory(Board::memory_type(memory_limit_mib));
        out.exports.export(BOARD, ExportKind::Memory, index);
    }
    Ok(out.finish(outline, layout))
}

impl Sections {
    fn add_globals(
        &mut self,
        globals: GlobalSectionReader<'_>,
        layout: &mut Layout,
    ) -> Result<(), Error> {
        for (index, global) in (0..).zip(globals) {
            let global = global?;
            if global.ty.mutable && layout.can_be_undone {
                // A reference means nothing outside the instance that it came from.
                layout.can_be_undone &= !global.ty.content_type.is_reference_type();
                self.exports.export(&format!("{VARIABLE}{index}"), ExportKind::Global, index);
            }
            layout.parse_global(&mut self.globals, global)?;
        }
        Ok(())
    }

    fn add_meter(&mut self, outline: &Outline<'_>, layout: &Layout) {
        let nothing = EntityType::Function(self.types.len());
        self.types.ty().function([], []);
        self.imports.import(METER, OUT_OF_FUEL, nothing).import(METER, TOO_DEEP, nothing);

        let variable = |val_type| GlobalType { val_type, mutable: true, shared: false };
        self.globals.global(variable(ValType::I64), &ConstExpr::i64_const(0));
        self.globals.global(variable(ValType::I32), &ConstExpr::i32_const(0));
        self.exports.export(FUEL, ExportKind::Global, layout.fuel_global);

        if outline.has_memory {
            self.exports.export(ANY_MEMORY, ExportKind::Memory, 0);
        }
        if outline.exported(MEMORY, ExternalKind::Memory).is_some() {
            self.exports.export(MEMORY, ExportKind::Memory, 0);
        }
        for &function in &layout.referenced {
            self.exports.export(&format!("ref {function}"), ExportKind::Func, function);
        }
    }

    fn add_entry_points(&mut self, outline: &Outline<'_>, layout: &Layout) {
        let ty = self.types.len();
        self.types.ty().function([ValType::I64], [ValType::I64]);
        let exported = |name| outline.exported(name, ExternalKind::Func);
        let entries = outline::entry_points(layout.kind).map(|name| (name, [exported(name), None]));
        for (name, calls) in entries.chain([(START_UP, [outline.start, exported(INITIALIZE)])]) {
            if calls == [None, None] {
                continue;
            }
            let mut function = Function::new([]);
            let mut code = function.instructions();
            code.local_get(0).global_set(layout.fuel_global);
            for call in calls.into_iter().flatten() {
                code.i32_const(0).global_set(layout.stack_global).call(layout.function(call));
            }
            code.global_get(layout.fuel_global).end();
            let index = layout.function(layout.imported_functions + self.code.len());
            self.exports.export(name, ExportKind::Func, index);
            self.functions.function(ty);
            self.code.function(&function);
        }
    }

    fn finish(self, outline: &Outline<'_>, layout: &Layout) -> Vec<u8> {
        let mut data = DataSection::new();
        data.passive([]);
        for (_, bytes) in &outline.passive_data {
            data.passive(bytes.iter().copied());
        }
        if let Some(board) = layout.board {
            board.add_sines(&mut data);
        }
        let mut module = Module::new();
        module.section(&self.types).section(&self.imports).section(&self.functions);
        module.section(&self.tables).section(&self.memories).section(&self.globals);
        module.section(&self.exports).section(&self.elements);
        module.section(&DataCountSection { count: data.len() });
        module.section(&self.hints).section(&self.code).section(&data);
        module.finish()
    }
}

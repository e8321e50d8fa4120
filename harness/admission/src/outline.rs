//! What a module declares, and the checks on that.

use std::collections::BTreeSet;

use tank_games::Game;
use wasmparser::{
    BinaryReaderError, CompositeInnerType, Data, DataKind, ElementItems, Export, ExternalKind,
    FuncType, Import, Operator, Parser, Payload, TypeRef,
};

use crate::{DataSegment, Kind, Refusal, abi, advice, limits, runtime};

pub(crate) const PAGE_BYTES: u64 = 65_536;
pub(crate) const INITIALIZE: &str = "_initialize";

/// The exports that the host may call, besides those of start-up.
pub(crate) fn entry_points(kind: Kind) -> impl Iterator<Item = &'static str> {
    let steps = runtime::Step::ALL.into_iter().filter(move |_| kind == Kind::Runtime);
    Game::ALL.map(Game::entry_point).into_iter().chain(steps.map(runtime::Step::name))
}

/// Read before validation, so that a browser build is named as one even if it is not valid here.
#[derive(Default)]
pub(crate) struct Outline<'a> {
    types: Vec<FuncType>,
    imports: Vec<Import<'a>>,
    /// The type of each function, imported ones first.
    functions: Vec<u32>,
    exports: Vec<Export<'a>>,
    pub start: Option<u32>,
    pub globals: u32,
    pub has_memory: bool,
    pub initial_memory_bytes: u64,
    pub active_data: Vec<DataSegment>,
    pub passive_data: Vec<(u32, &'a [u8])>,
    table_sizes: Vec<u64>,
    element_counts: Vec<u32>,
    pub is_from_go: bool,
    is_object_file: bool,
    has_estimate_section: bool,
}

impl<'a> Outline<'a> {
    pub(crate) fn read(wasm: &'a [u8]) -> Result<Self, Refusal> {
        let mut outline = Outline::default();
        Parser::new(0)
            .parse_all(wasm)
            .try_for_each(|payload| outline.note(payload?))
            .map_err(|error| advice::invalid(wasm, &error))?;
        if outline.is_object_file && outline.exports.is_empty() {
            let cause = "it is an object file that was never linked; build it without `-c`";
            return Err(Refusal(cause.into()));
        }
        Ok(outline)
    }

    fn note(&mut self, payload: Payload<'a>) -> Result<(), BinaryReaderError> {
        match payload {
            Payload::TypeSection(groups) => {
                // One more than the limit is enough to refuse, and bounds our memory.
                for group in groups.into_iter().take(limits::TYPES.most as usize + 1) {
                    for ty in group?.into_types() {
                        if let CompositeInnerType::Func(function) = ty.composite_type.inner {
                            self.types.push(function);
                        }
                    }
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports().take(limits::IMPORTS.most as usize + 1) {
                    let import = import?;
                    if let TypeRef::Func(ty) = import.ty {
                        self.functions.push(ty);
                    }
                    self.imports.push(import);
                }
            }
            Payload::FunctionSection(functions) => {
                for ty in functions {
                    self.functions.push(ty?);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables {
                    self.table_sizes.push(table?.ty.initial);
                }
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    self.has_memory = true;
                    self.initial_memory_bytes = memory?.initial.saturating_mul(PAGE_BYTES);
                }
            }
            Payload::GlobalSection(globals) => self.globals = globals.count(),
            Payload::ExportSection(exports) => {
                self.exports = exports.into_iter().collect::<Result<_, _>>()?;
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(segments) => {
                for segment in segments {
                    self.element_counts.push(match segment?.items {
                        ElementItems::Functions(items) => items.count(),
                        ElementItems::Expressions(_, items) => items.count(),
                    });
                }
            }
            Payload::DataSection(segments) => {
                for (index, segment) in (0..).zip(segments) {
                    self.note_data(index, segment?)?;
                }
            }
            Payload::CustomSection(section) => {
                self.is_object_file |= section.name() == "linking";
                self.has_estimate_section |= section.name() == runtime::ESTIMATE_SECTION;
                self.is_from_go |= section.name() == "go:buildid";
            }
            _ => {}
        }
        Ok(())
    }

    fn note_data(&mut self, index: u32, data: Data<'a>) -> Result<(), BinaryReaderError> {
        match data.kind {
            DataKind::Passive => self.passive_data.push((index, data.data)),
            // With no imported globals, a constant is the only offset that validates.
            DataKind::Active { offset_expr, .. } => {
                if let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? {
                    let source = data.range.end - data.data.len()..data.range.end;
                    self.active_data.push(DataSegment { address: value as u32, source });
                }
            }
        }
        Ok(())
    }

    pub(crate) fn resolve_imports(&self, kind: Kind) -> Result<Vec<&'static abi::Import>, Refusal> {
        limits::TYPES.check(self.types.len())?;
        limits::IMPORTS.check(self.imports.len())?;
        let own = if kind == Kind::Runtime { runtime::IMPORTS } else { &[] };
        let resolve = |&Import { module, name, ty }: &Import<'_>| match ty {
            TypeRef::Func(_) => abi::find(module, name)
                .or_else(|| own.iter().find(|known| (known.module, known.name) == (module, name)))
                .ok_or_else(|| advice::unknown_import(module, name)),
            _ => Err(advice::imported_non_function(module, name)),
        };
        self.imports.iter().map(resolve).collect()
    }

    /// For a valid module only, as are the methods below.
    pub(crate) fn type_of(&self, function: u32) -> &FuncType {
        &self.types[self.functions[function as usize] as usize]
    }

    pub(crate) fn check_import_signatures(&self, imports: &[&abi::Import]) -> Result<(), Refusal> {
        for (index, wanted) in (0..).zip(imports) {
            let found = self.type_of(index);
            if found.params() != wanted.params || found.results() != wanted.results {
                return Err(Refusal(format!(
                    "it imports `{}.{}` with the wrong signature, {}; declare it as {}",
                    wanted.module,
                    wanted.name,
                    advice::signature(found.params(), found.results()),
                    advice::signature(wanted.params, wanted.results),
                )));
            }
        }
        Ok(())
    }

    pub(crate) fn exported(&self, name: &str, kind: ExternalKind) -> Option<u32> {
        let export = self.exports.iter().find(|export| export.name == name && export.kind == kind);
        export.map(|export| export.index)
    }

    pub(crate) fn games(&self, kind: Kind) -> Result<Vec<Game>, Refusal> {
        for name in entry_points(kind).chain([INITIALIZE]) {
            let Some(function) = self.exported(name, ExternalKind::Func) else { continue };
            let ty = self.type_of(function);
            if !ty.params().is_empty() || !ty.results().is_empty() {
                return Err(Refusal(format!(
                    "it exports `{name}` with the wrong signature, {}; it must take and return nothing",
                    advice::signature(ty.params(), ty.results())
                )));
            }
        }
        let plays = |game: &Game| self.exported(game.entry_point(), ExternalKind::Func).is_some();
        let games: Vec<Game> = Game::ALL.into_iter().filter(plays).collect();
        if games.is_empty() {
            let functions = self.exports.iter().filter(|export| export.kind == ExternalKind::Func);
            let names: BTreeSet<&str> = functions.map(|export| export.name).collect();
            return Err(advice::no_entry_point(&Vec::from_iter(names)));
        }
        Ok(games)
    }

    pub(crate) fn check_limits(&self, memory_limit_mib: u32) -> Result<(), Refusal> {
        if self.initial_memory_bytes > u64::from(memory_limit_mib) << 20 {
            return Err(Refusal(format!(
                "it starts with {} MiB of memory, and the limit is {memory_limit_mib} MiB; make its arrays or its stack smaller",
                self.initial_memory_bytes.div_ceil(1 << 20)
            )));
        }
        limits::FUNCTIONS.check(self.functions.len())?;
        limits::GLOBALS.check(self.globals as usize)?;
        limits::TABLES.check(self.table_sizes.len())?;
        limits::ELEMENT_SEGMENTS.check(self.element_counts.len())?;
        limits::ELEMENTS.check(self.element_counts.iter().map(|&count| count as usize).sum())?;
        limits::PASSIVE_DATA.check(self.passive_data.len())?;
        self.table_sizes.iter().try_for_each(|&size| limits::TABLE_ENTRIES.check(size as usize))
    }

    /// The estimate knows only functions with one result at most, as C has them.
    pub(crate) fn asks_for_estimate(&self) -> bool {
        self.has_estimate_section && self.types.iter().all(|ty| ty.results().len() <= 1)
    }

    pub(crate) fn check_type_sizes(&self) -> Result<(), Refusal> {
        let values = |ty: &FuncType| ty.params().len() + ty.results().len();
        self.types.iter().try_for_each(|ty| limits::SIGNATURE_VALUES.check(values(ty)))
    }
}

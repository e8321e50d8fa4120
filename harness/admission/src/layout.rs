//! Where things are in the rewritten module, and what is added to it for speed.

use std::collections::BTreeSet;
use std::convert::Infallible;

use tank_games::Game;
use wasm_encoder::reencode::{Error, Reencode};

use crate::board::Board;
use crate::look::Look;
use crate::outline::Outline;
use crate::shape::Measures;
use crate::shortcuts::MAX_SHORTCUTS;
use crate::writes::MAX_MARKING_COST;
use crate::{Kind, abi};

pub(crate) const ADDED_IMPORTS: u32 = 2;

pub(crate) struct Layout {
    pub kind: Kind,
    /// Of each function that the module defines.
    pub frame_weights: Vec<u32>,
    pub imports: Vec<&'static abi::Import>,
    pub imported_functions: u32,
    pub fuel_global: u32,
    pub stack_global: u32,
    /// The original indices of the passive data segments, in order.
    passive_data: Vec<u32>,
    /// Functions that code names in `ref.func`, which must stay declared somewhere.
    pub referenced: BTreeSet<u32>,
    pub board: Option<Board>,
    pub shortcuts_left: u32,
    pub estimates_fuel: bool,
    pub look: Option<Look>,
    /// Whether writes are marked, and the module can change nothing else but its numeric globals.
    pub can_be_undone: bool,
}

impl Layout {
    pub(crate) fn new(
        outline: &Outline<'_>,
        imports: &[&'static abi::Import],
        games: &[Game],
        measures: Measures,
        kind: Kind,
    ) -> Self {
        let is_plain = kind == Kind::PlainBot;
        // The runtime makes sure of the game by itself, and is compiled only once.
        let is_runtime = kind == Kind::Runtime;
        Layout {
            kind,
            frame_weights: measures.frame_weights,
            imports: imports.to_vec(),
            imported_functions: imports.len() as u32,
            fuel_global: outline.globals,
            stack_global: outline.globals + 1,
            passive_data: outline.passive_data.iter().map(|&(index, _)| index).collect(),
            referenced: BTreeSet::new(),
            board: (!is_plain).then_some(Board(outline.has_memory.into())),
            // In another game's match, a call of a tank's import must reach the host, and fault.
            shortcuts_left: if games == [Game::Tank] || is_runtime { MAX_SHORTCUTS } else { 0 },
            estimates_fuel: is_runtime && outline.asks_for_estimate(),
            look: Look::of(outline, imports),
            can_be_undone: !is_plain
                && !measures.has_lasting_change
                && (measures.marking_cost <= MAX_MARKING_COST || is_runtime),
        }
    }

    pub(crate) fn out_of_fuel(&self) -> u32 {
        self.imported_functions
    }

    pub(crate) fn too_deep(&self) -> u32 {
        self.imported_functions + 1
    }

    pub(crate) fn function(&self, original: u32) -> u32 {
        if original < self.imported_functions { original } else { original + ADDED_IMPORTS }
    }

    /// Segment 0 is empty and stands for every active one, since those are dropped once used.
    pub(crate) fn data(&self, original: u32) -> u32 {
        self.passive_data.binary_search(&original).map_or(0, |position| position as u32 + 1)
    }
}

impl Reencode for Layout {
    type Error = Infallible;

    fn function_index(&mut self, original: u32) -> Result<u32, Error> {
        Ok(self.function(original))
    }
}

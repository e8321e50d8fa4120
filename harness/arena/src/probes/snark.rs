//! A hunter's probes: plain hunts, since a hint that ignored its shot would be a lie.

use std::num::NonZeroU32;

use anyhow::Result;
use tank_games::snark::{Cell, MAX_GRID_SIZE};
use tank_games::{Game, Play, Seed, SnarkRules};

use super::{Answer, GameProbes, answer, code_of};
use crate::{Arena, Bot, MatchSpec};

/// A fifth of the hunts that grade a bot on the default grid.
const HUNTS: u32 = 20;
/// Of each hunt.
const MAX_SHOTS: u32 = 32;
/// A prime, so that steps of it visit every cell of any grid before one comes again.
const STRIDE: u32 = 7_937;

pub(super) struct SnarkProbes {
    hunts: Vec<(Seed, Cell)>,
    shots: usize,
}

impl SnarkProbes {
    pub(super) fn new(rules: &SnarkRules, seed: &Seed) -> Self {
        let cells = rules.grid_size.pow(2);
        let hunt = |number: u32| {
            (seed.series(number.into()), Cell::of_hunt(number * STRIDE % cells, rules.grid_size))
        };
        let hunts = (0..HUNTS.min(cells)).map(hunt).collect();
        SnarkProbes { hunts, shots: rules.shots.min(MAX_SHOTS) as usize }
    }
}

impl GameProbes for SnarkProbes {
    fn aspects(&self) -> &'static [&'static str] {
        &["shots"]
    }

    fn matches(&self) -> usize {
        self.hunts.len()
    }

    fn play(&self, number: usize, arena: &Arena, bot: &Bot) -> Result<Vec<Answer>> {
        let (seed, snark) = &self.hunts[number];
        let spec = MatchSpec { game: Game::Snark, seed, bots: &[bot], snark_at: Some(*snark) };
        let mut answers = Vec::new();
        if let Play::Snark(hunt) = arena.record(spec)?.play {
            answers.extend(hunt.targets.iter().map(|cell| answer(cell.x * MAX_GRID_SIZE + cell.y)));
        }
        answers.resize(self.shots, None);
        Ok(answers)
    }

    fn situation_in_words(&self, situation: usize) -> String {
        let (_, snark) = self.hunts[situation / self.shots];
        format!("the snark at {snark}, shot {}", situation % self.shots + 1)
    }

    fn answer_in_words(&self, _: usize, answer: NonZeroU32) -> String {
        Cell { x: code_of(answer) / MAX_GRID_SIZE, y: code_of(answer) % MAX_GRID_SIZE }.to_string()
    }
}

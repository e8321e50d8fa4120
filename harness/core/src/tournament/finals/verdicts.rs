//! Who won each match of the finals, in memory and in files.
//!
//! A file starts as a results file does, under its own first line. Each later block holds stretches
//! of one pairing's matches: the two bots, the first match and the count as LEB128 numbers, and then
//! the verdicts, four to a byte from the lowest bits.

use std::collections::BTreeMap;
use std::path::Path;

use super::Pair;
use crate::contest::MAX_MATCHES;
use crate::error::Result;
use crate::tournament::Run;
use crate::tournament::results_file::{self, FINALS_MAGIC, ResultsFile, push_number, take_number};

/// Any other verdict is 1 + the half points of the pairing's first bot.
const UNPLAYED: u8 = 0;
const VERDICTS_A_BYTE: usize = 4;

/// Matches count from 0 here.
#[derive(Default)]
pub(super) struct Verdicts(BTreeMap<Pair, Vec<u8>>);

pub(super) fn verdict(points: f64) -> u8 {
    1 + (2.0 * points) as u8
}

impl Verdicts {
    fn get(&self, pair: Pair, number: u32) -> Option<u8> {
        self.0.get(&pair)?.get(number as usize).copied().filter(|&verdict| verdict != UNPLAYED)
    }

    /// Of `bot`, which is one of the pair.
    pub(super) fn half_points(&self, pair: Pair, bot: usize, number: u32) -> Option<u32> {
        let of_first = u32::from(self.get(pair, number)?) - 1;
        Some(if bot == pair.0 { of_first } else { 2 - of_first })
    }

    pub(super) fn has(&self, pair: Pair, number: u32) -> bool {
        self.get(pair, number).is_some()
    }

    pub(super) fn first_and_last(&self, pair: Pair) -> Option<(u32, u32)> {
        let held = self.0.get(&pair)?;
        let first = held.iter().position(|&verdict| verdict != UNPLAYED)?;
        Some((first as u32, held.len() as u32 - 1))
    }

    pub(super) fn copy(&mut self, from: &Verdicts, pair: Pair, number: u32) {
        self.set(pair, number as usize, from.get(pair, number).as_slice());
    }

    pub(super) fn set(&mut self, pair: Pair, first: usize, verdicts: &[u8]) {
        let (held, end) = (self.0.entry(pair).or_default(), first + verdicts.len());
        held.resize(held.len().max(end), UNPLAYED);
        for (held, &verdict) in held[first..end].iter_mut().zip(verdicts) {
            *held = if verdict == UNPLAYED { *held } else { verdict };
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.0.values().flatten().filter(|&&verdict| verdict != UNPLAYED).count() as u64
    }

    /// Adds what a file holds about the run's bots, if the file is there.
    pub(super) fn add_file(&mut self, path: &Path, run: &Run) -> Result<()> {
        if !path.is_file() {
            return Ok(());
        }
        let file = ResultsFile::read_as(FINALS_MAGIC, path, &run.manifest)?;
        let Some(file) = file.filter(|file| file.roster.shares_seeds_with(run.roster())) else {
            return Ok(());
        };
        let positions = file.roster.positions_in(run.roster());
        let ours = |bot: usize| *positions.get(bot)?;
        file.for_each_block(|mut block| {
            while let Some(((a, b), first, verdicts)) = take_stretch(&mut block) {
                if let Some(pair) = ours(a).zip(ours(b)) {
                    self.set(pair, first, &verdicts);
                }
            }
        })
    }

    pub(super) fn to_file(&self, run: &Run) -> Vec<u8> {
        let mut file = results_file::header(FINALS_MAGIC, run);
        for (&pair, verdicts) in &self.0 {
            let mut block = Vec::new();
            push_stretch(&mut block, pair, 0, verdicts);
            results_file::push_block(&mut file, &block);
        }
        file
    }
}

pub(super) fn push_stretch(block: &mut Vec<u8>, (a, b): Pair, first: usize, verdicts: &[u8]) {
    [a, b, first, verdicts.len()].into_iter().for_each(|number| push_number(block, number as u64));
    let packed = |four: &[u8]| four.iter().rev().fold(0, |byte, verdict| byte << 2 | verdict);
    block.extend(verdicts.chunks(VERDICTS_A_BYTE).map(packed));
}

fn take_stretch(block: &mut &[u8]) -> Option<(Pair, usize, Vec<u8>)> {
    let mut take = || Some(take_number(block).filter(|&n| n <= MAX_MATCHES.into())? as usize);
    let (pair, first, count) = ((take()?, take()?), take()?, take()?);
    let packed = block.split_off(..count.div_ceil(VERDICTS_A_BYTE))?;
    let verdict = |at: usize| packed[at / VERDICTS_A_BYTE] >> (at % VERDICTS_A_BYTE * 2) & 0b11;
    Some((pair, first, (0..count).map(verdict).collect()))
}

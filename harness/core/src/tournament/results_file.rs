//! The format of results files: a line that names it, then blocks.
//!
//! A block is its length (4 bytes, little-endian), its bytes, and the first 8 bytes of their SHA-256.
//! The first block is the roster as JSON. Each later one lists matches in order of slot, as pairs of
//! LEB128 numbers: the step from the slot before, and the result's bits. A file that was cut off
//! anywhere is good up to its last whole block.

use std::path::Path;

use crate::error::Result;
use sha2::{Digest, Sha256};
use tank_games::Game;

use super::manifest::Roster;
use super::schedule::Schedule;
use crate::matches::MatchResult;

const MAGIC: &[u8] = b"tank-harness-results 1\n";
const CHECK_BYTES: usize = 8;
const MATCHES_A_BLOCK: usize = 1 << 16;

pub(crate) fn header(roster: &Roster) -> Vec<u8> {
    let mut file = MAGIC.to_vec();
    push_block(&mut file, &serde_json::to_vec(roster).expect("a roster has only text keys"));
    file
}

/// The results must be in order of slot.
pub(crate) fn push_results(
    file: &mut Vec<u8>,
    results: impl IntoIterator<Item = (u32, MatchResult)>,
) {
    let mut results = results.into_iter().peekable();
    while results.peek().is_some() {
        let (mut block, mut before) = (Vec::new(), 0);
        for (slot, result) in results.by_ref().take(MATCHES_A_BLOCK) {
            push_number(&mut block, u64::from(slot - before));
            push_number(&mut block, result.bits());
            before = slot;
        }
        push_block(file, &block);
    }
}

fn push_block(file: &mut Vec<u8>, block: &[u8]) {
    file.extend((block.len() as u32).to_le_bytes());
    file.extend(block);
    file.extend(&Sha256::digest(block)[..CHECK_BYTES]);
}

fn take_block<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = file.split_first_chunk()?;
    let (block, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *file = rest.strip_prefix(&Sha256::digest(block)[..CHECK_BYTES])?;
    Some(block)
}

fn push_number(block: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        block.push(number as u8 | 0x80);
        number >>= 7;
    }
    block.push(number as u8);
}

fn take_number(block: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = *block.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// A results file that has been read.
pub(crate) struct ResultsFile {
    pub roster: Roster,
    pub schedule: Schedule,
    blocks: Vec<u8>,
}

impl ResultsFile {
    /// `None` if not even its roster is whole.
    pub(crate) fn read(path: &Path, game: Game) -> Result<Option<Self>> {
        let file = fs_err::read(path)?;
        let parse = || {
            let mut rest = file.strip_prefix(MAGIC)?;
            let roster: Roster = serde_json::from_slice(take_block(&mut rest)?).ok()?;
            let schedule = roster.schedule(game).ok().filter(|_| roster.is_sound(game))?;
            Some(ResultsFile { roster, schedule, blocks: rest.to_vec() })
        };
        Ok(parse())
    }

    /// By slot of this file's own schedule.
    pub(crate) fn results(&self) -> impl Iterator<Item = (u32, MatchResult)> {
        let (mut rest, slots) = (&self.blocks[..], self.schedule.slots());
        std::iter::from_fn(move || take_block(&mut rest)).flat_map(move |mut block| {
            let mut slot = 0u32;
            std::iter::from_fn(move || {
                slot = slot.checked_add(take_number(&mut block)?.try_into().ok()?)?;
                let result = MatchResult::from_bits(take_number(&mut block)?)?;
                (slot < slots).then_some((slot, result))
            })
        })
    }
}

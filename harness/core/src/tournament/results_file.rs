//! The format of results files: a line that names it, then blocks.
//!
//! A block is its length (4 bytes, little-endian), its bytes, and the first 8 bytes of their SHA-256.
//! The first block is JSON: the roster and, from run format 2, its `origin`. Each later one lists
//! matches in order of slot, as pairs of LEB128 numbers: the step from the slot before, and the
//! result's bits. A file that was cut off anywhere is good up to its last whole block.

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Run;
use super::manifest::{Manifest, Roster};
use super::origin::{self, Origin};
use super::schedule::Schedule;
use crate::class::Skipped;
use crate::error::{Result, ensure};
use crate::files::read_at_most;
use crate::matches::MatchResult;

pub(super) const RESULTS_MAGIC: &[u8] = b"tank-harness-results 1\n";
/// The finals' files have the same first block, and their own after it.
pub(super) const FINALS_MAGIC: &[u8] = b"tank-harness-finals 1\n";
const CHECK_BYTES: usize = 8;
const MATCHES_A_BLOCK: usize = 1 << 16;
/// Far above the roster of the largest class. A longer block is damage.
const MAX_BLOCK_BYTES: u32 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    roster: Roster,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

/// The start of a file of results that are known to be this run's.
pub(super) fn header(magic: &[u8], run: &Run) -> Vec<u8> {
    let origin = Some(Origin::of(&run.manifest));
    start_of(magic, &Header { roster: run.roster().clone(), origin })
}

fn start_of(magic: &[u8], header: &Header) -> Vec<u8> {
    let mut file = magic.to_vec();
    push_block(&mut file, &serde_json::to_vec(header).expect("a header has only text keys"));
    file
}

/// The results must be in order of slot.
pub(super) fn push_results(file: &mut Vec<u8>, results: impl Iterator<Item = (u32, MatchResult)>) {
    let mut results = results.peekable();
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

pub(super) fn push_block(file: &mut Vec<u8>, block: &[u8]) {
    file.extend((block.len() as u32).to_le_bytes());
    file.extend(block);
    file.extend(&Sha256::digest(block)[..CHECK_BYTES]);
}

/// `None` at the end of the file, and where it is cut off or damaged.
fn take_block(file: &mut impl Read) -> io::Result<Option<Vec<u8>>> {
    let length = read_at_most(&mut *file, 4)?.try_into().map(u32::from_le_bytes);
    let Ok(length @ ..=MAX_BLOCK_BYTES) = length else { return Ok(None) };
    let block = read_at_most(&mut *file, length.into())?;
    let check = read_at_most(file, CHECK_BYTES as u64)?;
    Ok((check == Sha256::digest(&block)[..CHECK_BYTES]).then_some(block))
}

/// The file after its first block, and that block.
fn open(magic: &[u8], path: &Path) -> io::Result<(impl Read + use<>, Option<Vec<u8>>)> {
    let mut file = BufReader::new(fs_err::File::open(path)?);
    let is_ours = read_at_most(&mut file, magic.len() as u64)? == magic;
    let first = if is_ours { take_block(&mut file)? } else { None };
    Ok((file, first))
}

pub(super) fn push_number(block: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        block.push(number as u8 | 0x80);
        number >>= 7;
    }
    block.push(number as u8);
}

pub(super) fn take_number(block: &mut &[u8]) -> Option<u64> {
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

/// A results file whose header has been read. The rest is read a block at a time.
pub(super) struct ResultsFile {
    pub path: PathBuf,
    pub roster: Roster,
    pub schedule: Schedule,
    magic: &'static [u8],
    origin: Option<Origin>,
    header_sha256: [u8; 32],
}

impl ResultsFile {
    /// `None` if not even its roster is whole, and an error if it says that it is another run's.
    pub(super) fn read(path: &Path, manifest: &Manifest) -> Result<Option<Self>> {
        Self::read_as(RESULTS_MAGIC, path, manifest)
    }

    pub(super) fn read_as(
        magic: &'static [u8],
        path: &Path,
        manifest: &Manifest,
    ) -> Result<Option<Self>> {
        let (_, Some(first)) = open(magic, path)? else { return Ok(None) };
        let Ok(Header { roster, origin }) = serde_json::from_slice(&first) else { return Ok(None) };
        origin::check(path, origin.as_ref(), manifest)?;
        let Some(Ok(schedule)) = roster.is_sound(manifest.game).then(|| roster.schedule(manifest))
        else {
            return Ok(None);
        };
        let (path, header_sha256) = (path.into(), Sha256::digest(first).into());
        Ok(Some(ResultsFile { path, roster, schedule, magic, origin, header_sha256 }))
    }

    /// Whether it names the seed and rules that it was played under.
    pub(super) fn is_bound(&self) -> bool {
        self.origin.is_some()
    }

    /// The files of the entries that the host failed to load. Format 1 went on without them.
    pub(super) fn unloaded_entries(&self) -> impl Iterator<Item = &str> {
        let is_unloaded = |skipped: &&Skipped| skipped.not_graded && !self.is_bound();
        self.roster.skipped.iter().filter(is_unloaded).map(|skipped| skipped.file.as_str())
    }

    /// The start of a file for some of these results, which vouches for them no more than this one.
    pub(super) fn header(&self) -> Vec<u8> {
        start_of(self.magic, &Header { roster: self.roster.clone(), origin: self.origin.clone() })
    }

    /// Shows `visit` each whole block after the first.
    pub(super) fn for_each_block(&self, mut visit: impl FnMut(&[u8])) -> Result<()> {
        let ((mut file, first), shown) = (open(self.magic, &self.path)?, self.path.display());
        ensure!(
            first.is_some_and(|first| Sha256::digest(first)[..] == self.header_sha256),
            conflict: "{shown} changed while it was read; wait for its tournament to end, and try again"
        );
        while let Some(block) = take_block(&mut file)? {
            visit(&block);
        }
        Ok(())
    }

    /// Shows `visit` each result, with its slot in this file's own schedule.
    pub(super) fn for_each(&self, mut visit: impl FnMut(u32, MatchResult)) -> Result<()> {
        let slots = self.schedule.slots();
        self.for_each_block(|mut rest| {
            let mut slot = 0u32;
            let results = std::iter::from_fn(|| {
                slot = slot.checked_add(take_number(&mut rest)?.try_into().ok()?)?;
                let result = MatchResult::from_bits(take_number(&mut rest)?)?;
                (slot < slots).then_some((slot, result))
            });
            results.for_each(|(slot, result)| visit(slot, result));
        })
    }

    /// Whether it has a result for each of these slots, in order, and no other.
    pub(super) fn has_exactly(&self, mut slots: impl Iterator<Item = u32>) -> Result<bool> {
        let mut agrees = true;
        self.for_each(|slot, _| agrees = agrees && slots.next() == Some(slot))?;
        Ok(agrees && slots.next().is_none())
    }
}

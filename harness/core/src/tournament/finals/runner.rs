//! Plays the finals round by round, so that they can be killed at any moment.

use std::ops::Range;

use tank_arena::{Arena, Bot};

use super::verdicts::{self, Verdicts};
use super::{FIRST_FINALS_MATCH, Finals, FinalsPlan, Pair};
use crate::error::Result;
use crate::matches::MatchResult;
use crate::progress::Progress;
use crate::text::{self, grouped};
use crate::tournament::folder::{self, FINALS, FINALS_JOURNALS, Folder};
use crate::tournament::journal::Journal;
use crate::tournament::results_file::{self, FINALS_MAGIC};
use crate::tournament::schedule::{Place, Slots};
use crate::tournament::workers::Work;
use crate::tournament::{Effort, Run};

/// Takes up the folder's verdicts, and plays the rest. The run's round robin is complete.
pub(in crate::tournament) fn play(
    folder: &Folder,
    run: &Run,
    plan: FinalsPlan,
    (arena, bots): (&Arena, &[Bot]),
    progress: &dyn Progress,
) -> Result<(Finals, Effort)> {
    let mut held = Verdicts::default();
    held.add_file(&folder.path().join(FINALS), run)?;
    for path in folder::files_in(folder.path(), FINALS_JOURNALS)? {
        held.add_file(&path, run)?;
    }
    let (mut journal, mut effort) = (None, Effort::default());
    let fill = |held: &mut Verdicts, pairs: &[Pair], matches: Range<u32>| {
        let round = RoundSlots { pairs, matches };
        let missing = round.missing(held);
        if missing.is_empty() {
            return Ok(());
        }
        let journal = match &mut journal {
            Some(journal) => journal,
            none => {
                announce(run, plan, progress)?;
                let header = results_file::header(FINALS_MAGIC, run);
                none.insert(Journal::start(folder, FINALS_JOURNALS, &header)?)
            }
        };
        let results = &Slots::new(pairs.len() as u32 * round.length())?;
        let place = &|slot| round.place(slot);
        let work = Work { arena, run, bots, place, results, watch: &|_, _, _| () };
        let save = |results: &[(u32, MatchResult)]| journal.append(&round.keep(results, held));
        let play = || work.play(&missing, progress, save);
        let total = missing.len() as u64;
        effort.add(progress.step(total, "matches of a round of the finals", play)?);
        Ok(())
    };
    let finals = Finals::decide(run, plan, held, fill)?;
    Ok((finals, effort))
}

fn announce(run: &Run, plan: FinalsPlan, progress: &dyn Progress) -> Result<()> {
    let finalists = super::finalists(run, plan);
    let most = grouped(plan.longest(finalists.len(), run.bots().len())?);
    let names = Vec::from_iter(finalists.iter().map(|&bot| run.bots()[bot].name.as_str()));
    let names = text::first_few(&names);
    progress.note(format!("Finals of {names}: at most {most} matches.").into());
    Ok(())
}

/// Numbers the matches of a round: by pairing, then within it.
struct RoundSlots<'a> {
    pairs: &'a [Pair],
    matches: Range<u32>,
}

impl RoundSlots<'_> {
    fn length(&self) -> u32 {
        self.matches.end - self.matches.start
    }

    fn locate(&self, slot: u32) -> (Pair, u32) {
        (self.pairs[(slot / self.length()) as usize], self.matches.start + slot % self.length())
    }

    fn place(&self, slot: u32) -> Place {
        let ((a, b), number) = self.locate(slot);
        Place { a, b: Some(b), number: FIRST_FINALS_MATCH + number }
    }

    fn missing(&self, held: &Verdicts) -> Vec<u32> {
        let of_pair = |(at, &pair): (u32, &Pair)| {
            let numbers = held.missing(pair, self.matches.clone());
            numbers.map(move |number| at * self.length() + number - self.matches.start)
        };
        (0..).zip(self.pairs).flat_map(of_pair).collect()
    }

    /// Adds results that are in order of slot, and gives them as the journal has them.
    fn keep(&self, results: &[(u32, MatchResult)], held: &mut Verdicts) -> Vec<u8> {
        let (mut block, mut blocks) = (Vec::new(), Vec::new());
        for stretch in results.chunk_by(|a, b| b.0 == a.0 + 1 && b.0 % self.length() != 0) {
            let (pair, first) = self.locate(stretch[0].0);
            let verdicts = stretch.iter().map(|(_, result)| verdicts::verdict(result.points()));
            let verdicts = Vec::from_iter(verdicts);
            held.set(pair, first as usize, &verdicts);
            verdicts::push_stretch(&mut block, pair, first as usize, &verdicts);
        }
        if !block.is_empty() {
            results_file::push_block(&mut blocks, &block);
        }
        blocks
    }
}

//! Plays the finals round by round, so that they can be killed at any moment.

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
    let fill = |held: &mut Verdicts, missing: &[(Pair, u32)]| {
        let journal = match &mut journal {
            Some(journal) => journal,
            none => {
                announce(run, plan, progress)?;
                let header = results_file::header(FINALS_MAGIC, run);
                none.insert(Journal::start(folder, FINALS_JOURNALS, &header)?)
            }
        };
        let (count, place) = (missing.len() as u32, &|slot: u32| {
            let ((a, b), number) = missing[slot as usize];
            Place { a, b: Some(b), number: FIRST_FINALS_MATCH + number }
        });
        let work =
            Work { arena, run, bots, place, results: &Slots::new(count)?, watch: &|_, _, _| () };
        let save = |results: &[(u32, MatchResult)]| journal.append(&keep(missing, results, held));
        let play = || work.play(&Vec::from_iter(0..count), progress, save);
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

/// Adds results, each with its place in `matches`, and gives them as the journal has them.
fn keep(matches: &[(Pair, u32)], results: &[(u32, MatchResult)], held: &mut Verdicts) -> Vec<u8> {
    let (mut block, mut blocks) = (Vec::new(), Vec::new());
    let follows = |a: &(u32, _), b: &(u32, _)| {
        let (pair, number) = matches[a.0 as usize];
        matches[b.0 as usize] == (pair, number + 1)
    };
    for stretch in results.chunk_by(follows) {
        let (pair, first) = matches[stretch[0].0 as usize];
        let verdicts =
            Vec::from_iter(stretch.iter().map(|(_, result)| verdicts::verdict(result.points())));
        held.set(pair, first as usize, &verdicts);
        verdicts::push_stretch(&mut block, pair, first as usize, &verdicts);
    }
    if !block.is_empty() {
        results_file::push_block(&mut blocks, &block);
    }
    blocks
}

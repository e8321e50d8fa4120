//! Plays the finals round by round, so that they can be killed at any moment.

use std::time::Duration;

use tank_arena::{Arena, Bot};

use super::verdicts::{self, Verdicts};
use super::{FIRST_FINALS_MATCH, Finals, FinalsPlan, Pair};
use crate::error::Result;
use crate::matches::MatchResult;
use crate::message::{Message, message};
use crate::progress::Progress;
use crate::text::{self, grouped, rough_duration};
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
    let most = plan.longest(super::finalists(run, plan).len(), run.bots().len())?;
    let (mut journal, mut effort, mut is_foretold) = (None, Effort::default(), false);
    let fill = |held: &mut Verdicts, missing: &[(Pair, u32)]| {
        let journal = match &mut journal {
            Some(journal) => journal,
            none => {
                announce(run, plan, most, progress);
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
        if !is_foretold && let Some(note) = forecast(&effort, most.saturating_sub(held.count())) {
            progress.note(note);
            is_foretold = true;
        }
        Ok(())
    };
    let finals = Finals::decide(run, plan, held, fill)?;
    Ok((finals, effort))
}

fn announce(run: &Run, plan: FinalsPlan, most: u64, progress: &dyn Progress) {
    let finalists = super::finalists(run, plan);
    let most = grouped(most);
    let names = Vec::from_iter(finalists.iter().map(|&bot| run.bots()[bot].name.as_str()));
    let names = text::first_few(&names);
    progress.note(format!("Finals of {names}: at most {most} matches.").into());
}

/// The time that the finals can still take, if that is long. A round's own estimate says nothing of it.
fn forecast(so_far: &Effort, matches_left: u64) -> Option<Message> {
    const ENOUGH_TO_TELL: Duration = Duration::from_secs(2);
    const LONG: Duration = Duration::from_secs(120);
    let left = so_far.time.mul_f64(matches_left as f64 / so_far.matches.max(1) as f64);
    let shown = rough_duration(left);
    (so_far.time >= ENOUGH_TO_TELL && left > LONG).then(|| {
        message!("If the finalists stay level, the finals can take up to {shown} more. To end them sooner, stop this, and give the same command with a lower " [FinalsMatches] ".")
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_finals_that_can_be_long_are_foretold() {
        let told = |matches, seconds, left| {
            let so_far = Effort { matches, time: Duration::from_secs(seconds), costs: Vec::new() };
            forecast(&so_far, left).map(|note| note.to_string())
        };
        assert!(told(1_000, 4, 2_700_000).unwrap().contains("up to 3 hours more"));
        assert_eq!(told(1_000, 4, 20_000), None);
        assert_eq!(told(10, 1, 2_700_000), None);
    }
}

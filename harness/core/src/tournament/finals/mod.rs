//! The best of a round robin play on, until their order is settled.
//!
//! A round robin estimates each bot's mean score against the whole field. Finalists that met only
//! each other would be ranked by something else, so they go on meeting everybody, on new seeds.

mod rounds;
mod runner;
mod verdicts;

use std::collections::{BTreeMap, BTreeSet};

use rounds::Sampler;
pub(super) use rounds::{number_in_series, opponent_side};
pub(super) use runner::play;
use serde::{Deserialize, Serialize};
use verdicts::Verdicts;

use super::Run;
use super::folder::FINALS;
use super::schedule::MAX_MATCHES;
use crate::contest::{self, Contest, MAX_FINALISTS, Rubric};
use crate::error::{Result, bail, ensure};
use crate::message::Message;
use crate::stats::RankingTest;
use crate::text::grouped;

/// No round robin reaches this number, so the finals' seeds are new whatever its length.
pub(super) const FIRST_FINALS_MATCH: u32 = contest::MAX_MATCHES;
const DEFAULT_MATCHES: u32 = 1_000_000;
/// After a sampled round robin, a finalist plays by default at most so many times its matches there.
const SAMPLED_LENGTH: u32 = 10;
const MIN_SAMPLED_MATCHES: u32 = 2_000;

/// Two bots, in byte order of name.
type Pair = (usize, usize);

fn pair_of(a: usize, b: usize) -> Pair {
    (a.min(b), a.max(b))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalsPlan {
    /// Bots that share the last of these ranks all play.
    pub finalists: u32,
    /// For each finalist. So the cost does not grow with the field, and a small field, whose seeds
    /// say less, gets more of them.
    pub max_matches: u32,
    /// Whether finalists who stay level keep an order that the round robin settled. Runs before
    /// format 4 lack it, and open with the ranks that they had.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    keeps_order: bool,
    /// After a sampled round robin: bit `k` is set if ranks `k + 1` and `k + 2` earn different prizes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prize_steps: Option<u64>,
}

impl FinalsPlan {
    /// What the contest leaves open is as the run had it before.
    pub(super) fn of(contest: &Contest, before: Option<Self>) -> Result<Option<Self>> {
        let finalists = contest.finals.or(before.map(|plan| plan.finalists));
        ensure!(
            finalists.is_some() || contest.finals_matches.is_none(),
            invalid: [FinalsMatches] " limits the finals, and there are none; give " [Finals] " too"
        );
        let sampled = contest.sampling();
        let before = before.filter(|plan| plan.prize_steps.is_some() == sampled.is_some());
        let usual = sampled.map_or(DEFAULT_MATCHES, |each| {
            (each * SAMPLED_LENGTH).clamp(MIN_SAMPLED_MATCHES, DEFAULT_MATCHES)
        });
        let max_matches = contest.finals_matches.or(before.map(|plan| plan.max_matches));
        let max_matches = max_matches.unwrap_or(usual);
        let kept_steps =
            before.filter(|_| !contest.is_written("rubric")).and_then(|plan| plan.prize_steps);
        let prize_steps = kept_steps.or(sampled.map(|_| prize_steps(&contest.rubric)));
        Ok(finalists.filter(|&count| count > 0).map(|finalists| Self {
            finalists,
            max_matches,
            keeps_order: true,
            prize_steps,
        }))
    }

    pub(super) fn is_sound(self) -> bool {
        (2..=MAX_FINALISTS).contains(&self.finalists)
            && contest::check_matches(self.max_matches).is_ok()
    }

    /// One is always played.
    fn max_samples(self, bots: usize) -> u32 {
        match self.prize_steps {
            // A pairing's verdicts are numbered with gaps, and must stay within what a file holds.
            Some(_) => (self.max_matches / 2).min(contest::MAX_MATCHES / 4),
            None => (self.max_matches / 2 / (bots as u32 - 1)).max(1),
        }
    }

    /// The most matches that so many finalists can play in a field of so many bots.
    pub(super) fn longest(self, finalists: usize, bots: usize) -> Result<u64> {
        let samples = u64::from(self.max_samples(bots));
        let (finalists, bots) = (finalists.min(bots) as u64, bots as u64);
        let pairings = finalists * bots - finalists * (finalists + 1) / 2;
        let total = 2 * samples * if self.prize_steps.is_some() { finalists } else { pairings };
        let [count, most] = [total, MAX_MATCHES].map(grouped);
        ensure!(
            total <= MAX_MATCHES,
            invalid: "{finalists} finalists could play {count} matches, and finals hold up to {most}; lower " [Finals] " or " [FinalsMatches]
        );
        Ok(total)
    }
}

/// Where there are no prizes, every rank matters.
fn prize_steps(rubric: &Rubric) -> u64 {
    let is_step = |&at: &usize| rubric.prize(at + 1) != rubric.prize(at + 2);
    let steps = (0..MAX_FINALISTS as usize).filter(is_step).fold(0, |steps, at| steps | 1 << at);
    if steps == 0 { (1 << MAX_FINALISTS) - 1 } else { steps }
}

/// A finalist's part in the finals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct FinalsRecord {
    /// 0 for a bot that was no finalist.
    #[serde(rename = "finals_matches")]
    pub matches: u32,
    /// From 0 to 1.
    #[serde(rename = "finals_score")]
    pub score: Option<f64>,
}

/// Finals that are over. They follow from the round robin and the matches' verdicts alone.
pub struct Finals {
    pub plan: FinalsPlan,
    /// Best first. The bots of a group are level, and in order of name.
    pub(super) groups: Vec<Vec<usize>>,
    /// Those that the finals' own matches could not tell apart.
    unparted: Vec<Vec<usize>>,
    /// By finalist, its matches and its half points.
    played: BTreeMap<usize, (u32, u64)>,
    verdicts: Verdicts,
}

impl Finals {
    /// `fill` is given the matches of each round that lack, in order, and must supply them.
    fn decide(
        run: &Run,
        plan: FinalsPlan,
        mut verdicts: Verdicts,
        mut fill: impl FnMut(&mut Verdicts, &[(Pair, u32)]) -> Result<()>,
    ) -> Result<Self> {
        let (finalists, bots) = (finalists(run, plan), run.bots().len());
        plan.longest(finalists.len(), bots)?;
        let mut test = RankingTest::new(finalists.len(), plan.max_samples(bots))
            .with_steps(plan.prize_steps.unwrap_or(u64::MAX));
        let (mut sampler, mut played, mut counted) =
            (Sampler::new(run), BTreeMap::new(), Verdicts::default());
        while let Some(round) = test.next_round() {
            let samples = sampler.take(round.seeds.clone());
            let matches_of = |bot: usize, meeting @ (other, _): (usize, u32)| {
                sampler.matches(bot, meeting).map(move |number| (pair_of(bot, other), number))
            };
            let of_bot = |bot| samples.iter().flatten().flat_map(move |&one| matches_of(bot, one));
            let wanted = round.bots.iter().flat_map(|&at| of_bot(finalists[at]));
            let mut missing =
                Vec::from_iter(wanted.filter(|&(pair, number)| !verdicts.has(pair, number)));
            missing.sort_unstable();
            missing.dedup();
            if !missing.is_empty() {
                fill(&mut verdicts, &missing)?;
            }
            test.add(&round, |at| {
                let bot = finalists[at];
                let (count, half_points) = played.entry(bot).or_insert((0, 0));
                let score = |sample: &rounds::Sample| {
                    let (mut matches, mut halves) = (0, 0);
                    for (pair, number) in sample.iter().flat_map(|&one| matches_of(bot, one)) {
                        counted.copy(&verdicts, pair, number);
                        halves += verdicts.half_points(pair, bot, number).unwrap_or(0);
                        matches += 1;
                    }
                    (*count, *half_points) = (*count + matches, *half_points + u64::from(halves));
                    // Drawn as its own opponent, a bot scores a half.
                    if matches == 0 { 0.5 } else { f64::from(halves) / f64::from(2 * matches) }
                };
                samples.iter().map(score).collect()
            });
        }
        let named = |group: &Vec<usize>| group.iter().map(|&at| finalists[at]).collect();
        let unparted: Vec<Vec<usize>> = test.groups().iter().map(named).collect();
        let groups = match plan.keeps_order {
            true => unparted.iter().flat_map(|level| split_as_settled(run, level)).collect(),
            false => unparted.clone(),
        };
        Ok(Finals { plan, groups, unparted, played, verdicts: counted })
    }

    /// Those of a finished run. `damaged` is the error if any of their matches is missing.
    pub(super) fn read(run: &Run, plan: FinalsPlan, damaged: impl Fn() -> Message) -> Result<Self> {
        let mut verdicts = Verdicts::default();
        verdicts.add_file(&run.path().join(FINALS), run)?;
        Self::decide(run, plan, verdicts, |_, _| bail!(invalid: [..damaged()]))
    }

    pub(super) fn to_file(&self, run: &Run) -> Vec<u8> {
        self.verdicts.to_file(run)
    }

    /// Of all pairings together.
    pub fn matches(&self) -> u64 {
        self.verdicts.count()
    }

    pub fn finalists(&self) -> usize {
        self.played.len()
    }

    pub(crate) fn has(&self, bot: usize) -> bool {
        self.played.contains_key(&bot)
    }

    /// The finalists that share this bot's rank, itself included.
    pub(super) fn level_with(&self, bot: usize) -> impl Iterator<Item = usize> {
        self.groups.iter().filter(move |group| group.contains(&bot)).flatten().copied()
    }

    pub(super) fn tells_apart(&self, a: usize, b: usize) -> bool {
        !self.unparted.iter().any(|level| level.contains(&a) && level.contains(&b))
    }

    pub(super) fn record(&self, bot: usize) -> FinalsRecord {
        self.played.get(&bot).map_or_else(FinalsRecord::default, |&(matches, half_points)| {
            let possible = 2 * u64::from(matches);
            FinalsRecord { matches, score: Some(half_points as f64 / possible.max(1) as f64) }
        })
    }

    /// Those of the first and the last match of two bots.
    pub(super) fn numbers_of(&self, a: usize, b: usize) -> Option<(u32, u32)> {
        let (first, last) = self.verdicts.first_and_last(pair_of(a, b))?;
        Some((FIRST_FINALS_MATCH + first, FIRST_FINALS_MATCH + last))
    }

    /// Of `bot` in this match of its series against `other`: 1 for a win, a half for a draw.
    pub(super) fn points(&self, bot: usize, other: usize, number: u32) -> Option<f64> {
        let (pair, number) = (pair_of(bot, other), number.checked_sub(FIRST_FINALS_MATCH)?);
        Some(f64::from(self.verdicts.half_points(pair, bot, number)?) / 2.0)
    }
}

/// Finals start afresh, so a low cap can leave level what the round robin had parted. Such a group
/// is split in the round robin's order, before each bot that was shown to be worse than one in its part.
fn split_as_settled(run: &Run, level: &[usize]) -> Vec<Vec<usize>> {
    let round_robin = run.round_robin();
    let ranked = Vec::from_iter(round_robin.ranked.iter().filter(|(_, bot)| level.contains(bot)));
    let mut parts: Vec<Vec<usize>> = vec![Vec::new()];
    for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
        let equals = Vec::from_iter(equals.iter().map(|(_, bot)| *bot));
        let is_above =
            |&upper: &usize| equals.iter().any(|&bot| round_robin.tells_apart(upper, bot));
        match parts.last_mut() {
            Some(part) if !part.iter().any(is_above) => part.extend(equals),
            _ => parts.push(equals),
        }
    }
    parts.iter_mut().for_each(|part| part.sort_unstable());
    parts
}

/// In order of name.
fn finalists(run: &Run, plan: FinalsPlan) -> Vec<usize> {
    let ranked = run.round_robin().ranked.iter();
    let best = ranked.take_while(|&&(rank, _)| rank <= plan.finalists as usize);
    Vec::from_iter(BTreeSet::from_iter(best.map(|&(_, bot)| bot)))
}

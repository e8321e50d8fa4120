//! Puts some bots in order of their true scores, by playing on until the order is shown.
//!
//! For each bot and each other, it bets that the first scores more on a seed, as the sequential test
//! does. A group of bots is split where each above the split has been shown better than each below.

use std::ops::Range;

use super::sequential::Evidence;

/// The most often that any bot is put above one that is at least as good.
const ERROR_RATE: f64 = 0.05;
/// A round adds a quarter to the seeds played, within these bounds.
const ROUND_SEEDS: Range<u32> = 50..1_000;
/// Bots whose scores were equal on every one of so many seeds play alike, as copies do.
const SEEDS_ALIKE: u32 = 500;

/// What is to be played next: each of these bots, on each of these seeds.
pub struct Round {
    pub bots: Vec<usize>,
    pub seeds: Range<u32>,
}

pub struct RankingTest {
    /// Best first. The bots of a group are level, and in order of number.
    groups: Vec<Vec<usize>>,
    /// By bot and other bot, that the first is the better.
    leads: Vec<Vec<Lead>>,
    /// By bot, the sum of its scores.
    totals: Vec<f64>,
    seeds: u32,
    max_seeds: u32,
    /// Bit `k` is set if it matters who is above whom between ranks `k + 1` and `k + 2`.
    steps: u64,
}

#[derive(Clone)]
struct Lead {
    evidence: Evidence,
    has_differed: bool,
}

impl RankingTest {
    pub fn new(bots: usize, max_seeds: u32) -> Self {
        // Each ordered pair is a way to be wrong, and gets its share of the error rate.
        let convincing = (bots * bots.saturating_sub(1)) as f64 / ERROR_RATE;
        let lead = Lead { evidence: Evidence::above(0.5, convincing), has_differed: false };
        RankingTest {
            groups: vec![(0..bots).collect()],
            leads: vec![vec![lead; bots]; bots],
            totals: vec![0.0; bots],
            seeds: 0,
            max_seeds,
            steps: u64::MAX,
        }
    }

    /// Bots then play only while their group lies across one of these steps.
    pub fn with_steps(self, steps: u64) -> Self {
        RankingTest { steps, ..self }
    }

    /// Best first. Bots in one group are level.
    pub fn groups(&self) -> &[Vec<usize>] {
        &self.groups
    }

    /// `None` once the order is settled, or the seeds are used up.
    pub fn next_round(&self) -> Option<Round> {
        let (mut bots, mut above) = (Vec::new(), 0);
        for group in &self.groups {
            bots.extend(group.iter().filter(|_| self.is_open(group, above)));
            above += group.len();
        }
        let more = (self.seeds / 4).clamp(ROUND_SEEDS.start, ROUND_SEEDS.end);
        let seeds = self.seeds..self.max_seeds.min(self.seeds + more);
        (!bots.is_empty() && !seeds.is_empty()).then_some(Round { bots, seeds })
    }

    /// `above` is the number of bots in better groups.
    fn is_open(&self, group: &[usize], above: usize) -> bool {
        let is_step = |at: usize| self.steps >> at.min(63) & 1 == 1;
        let differs = |&other: &usize| self.leads[group[0]][other].has_differed;
        (above..above + group.len() - 1).any(is_step)
            && (self.seeds < SEEDS_ALIKE || group.iter().any(differs))
    }

    /// `scores` gives a bot's score, from 0 to 1, on each seed of the round.
    pub fn add(&mut self, round: &Round, mut scores: impl FnMut(usize) -> Vec<f64>) {
        for group in std::mem::take(&mut self.groups) {
            if !self.is_open(&group, self.groups.iter().map(Vec::len).sum()) {
                self.groups.push(group);
                continue;
            }
            let all = Vec::from_iter(group.iter().map(|&bot| (bot, scores(bot))));
            for (bot, own) in &all {
                self.totals[*bot] += own.iter().sum::<f64>();
                for (other, theirs) in all.iter().filter(|(other, _)| other != bot) {
                    let lead = &mut self.leads[*bot][*other];
                    for (own, theirs) in own.iter().zip(theirs) {
                        lead.evidence.add((1.0 + own - theirs) / 2.0);
                        lead.has_differed |= own != theirs;
                    }
                }
            }
            self.split(group);
        }
        self.seeds = round.seeds.end;
    }

    fn split(&mut self, mut group: Vec<usize>) {
        group.sort_by(|&a, &b| self.totals[b].total_cmp(&self.totals[a]));
        let is_above = |a: usize, b: usize| {
            self.leads[a][b].evidence.is_convincing && self.totals[a] > self.totals[b]
        };
        let mut start = 0;
        for end in 1..=group.len() {
            let (above, below) = (&group[start..end], &group[end..]);
            if above.iter().all(|&a| below.iter().all(|&b| is_above(a, b))) {
                let mut level = above.to_vec();
                level.sort_unstable();
                self.groups.push(level);
                start = end;
            }
        }
    }
}

//! Ranks the bots of a finished run.

use std::cmp::Reverse;

use serde::Serialize;
use tank_games::BotId;

use super::finals::{Finals, FinalsRecord};
use super::run::Run;
use crate::matches::{Hunts, MatchResult, Tally};
use crate::stats::{self, Estimate, Meeting, SeedScores, rounded};

/// Estimates that agree to so many decimal places are equal, whatever order their sums had.
const SCORE_PLACES: u32 = 9;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// From 1. Bots that no tie-break parts share a rank, and the next rank is skipped.
    pub rank: usize,
    pub name: String,
    #[serde(flatten)]
    pub record: Record,
    pub sha256: String,
    /// Its index in [`Run::bots`].
    #[serde(skip)]
    pub bot: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Record {
    Duels(Duels),
    Hunts(Hunts),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Duels {
    #[serde(flatten)]
    pub tally: Tally,
    /// Against the whole field. In a sampled round robin it is an estimate, with an interval.
    pub score: f64,
    #[serde(flatten)]
    pub interval: Option<ScoreInterval>,
    pub rating: f64,
    pub rating_low: f64,
    pub rating_high: f64,
    /// Its lead over the bot on the next line could be luck.
    pub too_close_to_next: bool,
    /// In a run with finals. All the above is of the round robin.
    #[serde(flatten)]
    pub finals: Option<FinalsRecord>,
}

/// For 95%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ScoreInterval {
    pub score_low: f64,
    pub score_high: f64,
}

/// The matches of the whole field that were won from one seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SeatWins {
    pub seat: usize,
    pub wins: u64,
    /// From 0 to 1, of all matches.
    pub win_rate: f64,
}

pub(super) fn of(run: &Run) -> Vec<Standing> {
    if run.game().is_solo() {
        return rank_hunts(run.bots(), &Vec::from_iter(run.pairings().map(|alone| alone.tally())));
    }
    run.round_robin().standings(run.bots(), run.finals())
}

fn standing(bots: &[BotId], (rank, bot): (usize, usize), record: Record) -> Standing {
    let BotId { name, sha256, .. } = bots[bot].clone();
    Standing { rank, name, record, sha256, bot }
}

/// Each bot's rank and index, greatest merit first, and then in order of name.
fn ranks<Merit: Ord>(bots: usize, merit: impl Fn(usize) -> Merit) -> Vec<(usize, usize)> {
    let mut order: Vec<usize> = (0..bots).collect();
    order.sort_by_key(|&bot| Reverse(merit(bot)));
    let mut ranked = Vec::new();
    for equals in order.chunk_by(|&a, &b| merit(a) == merit(b)) {
        let rank = ranked.len() + 1;
        ranked.extend(equals.iter().map(|&bot| (rank, bot)));
    }
    ranked
}

pub(crate) fn rank_hunts(bots: &[BotId], tallies: &[Tally]) -> Vec<Standing> {
    let ranked = ranks(tallies.len(), |bot| tallies[bot].solo_merit());
    let row = |(rank, bot)| standing(bots, (rank, bot), Record::Hunts(tallies[bot].into()));
    ranked.into_iter().map(row).collect()
}

/// A duel's ranking before any finals.
pub(crate) struct RoundRobin {
    /// Each bot's rank and index, best first.
    pub(super) ranked: Vec<(usize, usize)>,
    tallies: Vec<Tally>,
    scores: Scores,
}

enum Scores {
    Full(SeedScores),
    Sampled(Vec<Estimate>),
}

/// Of one bot's matches against another, in order.
pub(crate) fn meeting_of(mut results: impl Iterator<Item = MatchResult>) -> Meeting {
    let mut meeting = Meeting::default();
    while let Some((first, second)) = results.next().zip(results.next()) {
        meeting.add_seed((first.points() + second.points()) / 2.0);
    }
    meeting
}

impl RoundRobin {
    /// `results` gives the matches of the first bot against the second. `pairings` are in order, and
    /// without a number of `matches` for each, they are a sample.
    pub(crate) fn new<Results: Iterator<Item = MatchResult>>(
        bots: usize,
        matches: Option<u32>,
        pairings: impl Iterator<Item = (usize, usize)>,
        results: impl Fn(usize, usize) -> Results,
    ) -> Self {
        let (mut tallies, mut meetings) = (vec![Tally::default(); bots], vec![Vec::new(); bots]);
        let mut scores = matches.map(|matches| SeedScores::new(bots, matches as usize / 2));
        for (a, b) in pairings {
            for (number, result) in results(a, b).enumerate() {
                tallies[a].add(result);
                tallies[b].add(result.reversed());
                scores.iter_mut().for_each(|scores| scores.add(number / 2, a, b, result.points()));
            }
            if scores.is_none() {
                let meeting = meeting_of(results(a, b));
                meetings[a].push((b, meeting));
                meetings[b].push((a, meeting.reversed()));
            }
        }
        let Some(scores) = scores else {
            return Self::of_estimates(tallies, stats::estimate_all(&meetings));
        };
        let points = |bot: usize| tallies[bot].half_points();
        let among_equals = |a: usize| {
            let equals = (0..bots).filter(|&b| b != a && points(a) == points(b));
            equals.map(|b| Tally::from_iter(results(a, b)).half_points()).sum::<u32>()
        };
        let among_equals = Vec::from_iter((0..bots).map(among_equals));
        let ranked = ranks(bots, |bot| {
            (points(bot), among_equals[bot], tallies[bot].wins, Reverse(tallies[bot].faults))
        });
        RoundRobin { ranked, tallies, scores: Scores::Full(scores) }
    }

    /// Bots meet different opponents, so nothing but the estimate could break a tie fairly.
    pub(crate) fn of_estimates(tallies: Vec<Tally>, estimates: Vec<Estimate>) -> Self {
        let ranked =
            ranks(tallies.len(), |bot| rounded(estimates[bot].score, SCORE_PLACES).to_bits());
        RoundRobin { ranked, tallies, scores: Scores::Sampled(estimates) }
    }

    pub(super) fn of(run: &Run) -> Self {
        let matches = Some(run.roster().matches).filter(|_| run.roster().matches_each.is_none());
        let duels = run.pairings().filter_map(|pairing| Some((pairing.a, pairing.b?)));
        Self::new(run.bots().len(), matches, duels, |a, b| run.pairing(a, Some(b)).results())
    }

    /// Whether the gap between two bots is more than luck.
    pub(super) fn tells_apart(&self, a: usize, b: usize) -> bool {
        match &self.scores {
            Scores::Full(scores) => scores.tells_apart(a, b),
            Scores::Sampled(estimates) => estimates[a].differs_from(&estimates[b]),
        }
    }

    /// Two finalists are parted by the finals too, and any other two only by the round robin.
    fn is_too_close(&self, finals: Option<&Finals>, upper: usize, lower: usize) -> bool {
        match finals.filter(|finals| finals.has(upper) && finals.has(lower)) {
            Some(finals) if finals.tells_apart(upper, lower) => false,
            Some(finals) if finals.level_with(upper).any(|bot| bot == lower) => true,
            _ => !self.tells_apart(upper, lower),
        }
    }

    /// The finals, if there are any, put the first lines in their own order.
    pub(crate) fn standings(&self, bots: &[BotId], finals: Option<&Finals>) -> Vec<Standing> {
        let (mut ranked, mut line) = (self.ranked.clone(), 0);
        for level in finals.iter().flat_map(|finals| &finals.groups) {
            let rank = line + 1;
            ranked.splice(line..line + level.len(), level.iter().map(|&bot| (rank, bot)));
            line += level.len();
        }

        let ratings = match &self.scores {
            Scores::Full(scores) => scores.ratings(),
            Scores::Sampled(estimates) => stats::ratings_of_estimates(estimates),
        };
        let row = |(line, &(rank, bot)): (usize, &(usize, usize))| {
            // Level finalists are in order of name, which must not decide the mark under the last.
            let level = finals.iter().flat_map(|finals| finals.level_with(bot));
            let too_close_to_next = ranked.get(line + 1).is_some_and(|&(_, next)| {
                level.chain([bot]).any(|upper| self.is_too_close(finals, upper, next))
            });
            let (score, interval) = match &self.scores {
                Scores::Full(_) => (self.tallies[bot].score(), None),
                Scores::Sampled(estimates) => {
                    let (low, high) = estimates[bot].interval();
                    let [score, score_low, score_high] =
                        [estimates[bot].score, low, high].map(|score| rounded(score, SCORE_PLACES));
                    (score, Some(ScoreInterval { score_low, score_high }))
                }
            };
            let duels = Duels {
                tally: self.tallies[bot],
                score,
                interval,
                rating: rounded(ratings[bot].elo, 1),
                rating_low: rounded(ratings[bot].low, 1),
                rating_high: rounded(ratings[bot].high, 1),
                too_close_to_next,
                finals: finals.map(|finals| finals.record(bot)),
            };
            standing(bots, (rank, bot), Record::Duels(duels))
        };
        ranked.iter().enumerate().map(row).collect()
    }
}

impl Run {
    /// Whether luck could be why the standings do not have `lower` above `upper`.
    pub(crate) fn is_too_close(&self, upper: usize, lower: usize) -> bool {
        !self.game().is_solo() && self.round_robin().is_too_close(self.finals(), upper, lower)
    }

    /// By seat, over the whole round robin. Empty in a solo game.
    pub fn wins_by_seat(&self) -> Vec<SeatWins> {
        if self.game().is_solo() {
            return Vec::new();
        }
        let matches = f64::from(self.schedule.slots());
        let row = |(seat, wins)| SeatWins { seat, wins, win_rate: wins as f64 / matches };
        let mut wins = [0; 2];
        for (slot, result) in self.results.played() {
            // Every pairing starts at an even slot, with its first bot in the first seat.
            result.winner().into_iter().for_each(|side| wins[side ^ (slot as usize % 2)] += 1);
        }
        wins.into_iter().enumerate().map(row).collect()
    }
}

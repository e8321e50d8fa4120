//! Ranks the bots of a finished run.

use std::cmp::Reverse;

use serde::Serialize;
use tank_games::BotId;

use super::finals::{Finals, FinalsRecord};
use super::run::Run;
use crate::matches::{Hunts, Tally};
use crate::stats::{SeedScores, rounded};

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
    pub score: f64,
    pub rating: f64,
    pub rating_low: f64,
    pub rating_high: f64,
    /// Its lead over the bot on the next line could be luck.
    pub too_close_to_next: bool,
    /// In a run with finals. All the above is of the round robin.
    #[serde(flatten)]
    pub finals: Option<FinalsRecord>,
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
    pub(super) scores: SeedScores,
    seat_wins: [u64; 2],
}

impl RoundRobin {
    /// `halves_against` gives the first bot's points against the second, in halves.
    pub(crate) fn new(
        tallies: Vec<Tally>,
        scores: SeedScores,
        halves_against: impl Fn(usize, usize) -> u32,
    ) -> Self {
        let (bots, points) = (tallies.len(), |bot: usize| tallies[bot].half_points());
        let among_equals = |a: usize| {
            let equals = (0..bots).filter(|&b| b != a && points(a) == points(b));
            equals.map(|b| halves_against(a, b)).sum::<u32>()
        };
        let among_equals = Vec::from_iter((0..bots).map(among_equals));
        let ranked = ranks(bots, |bot| {
            (points(bot), among_equals[bot], tallies[bot].wins, Reverse(tallies[bot].faults))
        });
        RoundRobin { ranked, tallies, scores, seat_wins: [0; 2] }
    }

    pub(super) fn of(run: &Run) -> Self {
        let bots = run.bots().len();
        let (mut tallies, mut seat_wins) = (vec![Tally::default(); bots], [0; 2]);
        let mut scores = SeedScores::new(bots, run.roster().matches as usize / 2);
        let duels = run.pairings().filter_map(|pairing| Some((pairing.a, pairing.b?, pairing)));
        for (a, b, pairing) in duels {
            for (number, result) in pairing.results().enumerate() {
                tallies[a].add(result);
                tallies[b].add(result.reversed());
                scores.add(number / 2, a, b, result.points());
                if let Some(side) = result.winner() {
                    seat_wins[side ^ pairing.seat(number as u32)] += 1;
                }
            }
        }
        let halves_against = |a, b| run.pairing(a, Some(b)).tally().half_points();
        RoundRobin { seat_wins, ..Self::new(tallies, scores, halves_against) }
    }

    /// Two finalists are parted by the finals too, and any other two only by the round robin.
    fn is_too_close(&self, finals: Option<&Finals>, upper: usize, lower: usize) -> bool {
        match finals.filter(|finals| finals.has(upper) && finals.has(lower)) {
            Some(finals) if finals.tells_apart(upper, lower) => false,
            Some(finals) if finals.level_with(upper).any(|bot| bot == lower) => true,
            _ => !self.scores.tells_apart(upper, lower),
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

        let ratings = self.scores.ratings();
        let row = |(line, &(rank, bot)): (usize, &(usize, usize))| {
            // Level finalists are in order of name, which must not decide the mark under the last.
            let level = finals.iter().flat_map(|finals| finals.level_with(bot));
            let too_close_to_next = ranked.get(line + 1).is_some_and(|&(_, next)| {
                level.chain([bot]).any(|upper| self.is_too_close(finals, upper, next))
            });
            let duels = Duels {
                tally: self.tallies[bot],
                score: self.tallies[bot].score(),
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
        self.round_robin().seat_wins.into_iter().enumerate().map(row).collect()
    }
}

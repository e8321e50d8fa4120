//! A round robin that is played a pairing at a time, and ranked before it is complete.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tank_arena::Bot;
use tank_games::{BotId, Seed};

use super::Lab;
use crate::error::Result;
use crate::matches::{MatchResult, Series, Tally};
use crate::stats::Estimate;
use crate::tournament::sample::{self, Lot};
use crate::tournament::{self, RoundRobin, Standing, meeting_of};

/// A bot that uses more fuel in a match, as its module counts it, takes about a second for it.
const SLOW_WORK: u64 = 3_000_000_000;

/// The first matches of two bots, or of one alone. The first bot has seat 0 in the even ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pairing {
    /// Whether it has seeds of its own, as in a sampled round robin.
    pub is_sampled: bool,
    results: Vec<MatchResult>,
    /// By bot.
    work: [u64; 2],
}

/// A pairing, from the side of its first bot (0) or its second.
#[derive(Clone)]
pub struct Side(pub Arc<Pairing>, pub usize);

impl Pairing {
    pub fn new(is_sampled: bool) -> Self {
        Pairing { is_sampled, ..Pairing::default() }
    }

    pub fn played(&self) -> u32 {
        self.results.len() as u32
    }

    pub fn is_slow(&self, side: usize) -> bool {
        self.work[side] > SLOW_WORK * u64::from(self.played())
    }
}

impl Side {
    /// In the order of a series of its own.
    pub fn results(&self) -> impl Iterator<Item = MatchResult> {
        let (results, side) = (&self.0.results, self.1);
        let seen = move |own: MatchResult| if side == 0 { own } else { own.reversed() };
        (0..results.len()).map(move |number| seen(results[number ^ side]))
    }
}

/// That of the series of two bots with these names.
pub fn series_seed(seed: &Seed, is_sampled: bool, [a, b]: [&str; 2]) -> Seed {
    if is_sampled { sample::pairing_seed(seed, a, b) } else { seed.clone() }
}

impl Lab {
    /// Plays the pairing's next seed from both seats, or its next hunt.
    pub fn play_on(&self, pairing: &mut Pairing, bots: [&Bot; 2], seed: &Seed) -> Result<()> {
        let opponent = Some(bots[1]).filter(|_| !self.game.is_solo());
        let series = Series { game: self.game, seed, bot: bots[0], opponent };
        let numbers = (pairing.played()..).take(self.game.seats());
        for played in numbers
            .map(|number| series.play_one(&self.arena, number))
            .collect::<Result<Vec<_>>>()?
        {
            pairing.results.push(played.result());
            for (side, work) in pairing.work.iter_mut().enumerate() {
                *work = work.saturating_add(played.work(side, bots[side], self.arena.rules()));
            }
        }
        Ok(())
    }
}

/// How much a round robin plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Full { matches: u32 },
    Sampled { matches_each: u32 },
}

impl Size {
    pub fn is_sampled(self) -> bool {
        matches!(self, Size::Sampled { .. })
    }

    /// The pairings of a tournament, each with its number of matches. The bots are in byte order of name.
    pub fn pairings(self, lots: &[Lot]) -> Vec<sample::Sampled> {
        let bots = lots.len() as u32;
        match self {
            Size::Sampled { matches_each } if bots > 1 => sample::pairings(lots, matches_each),
            Size::Sampled { .. } => Vec::new(),
            Size::Full { matches } => {
                (0..bots).flat_map(|a| (a + 1..bots).map(move |b| (a, b, matches))).collect()
            }
        }
    }
}

/// How a bot stands, from the matches that it has played so far.
#[derive(Clone, Copy)]
pub struct Form {
    tally: Tally,
    pub estimate: Estimate,
}

impl Form {
    /// Each opponent comes with its score. There are `others` in all, whose scores add up to `of_others`.
    pub fn new<'a>(
        met: impl Iterator<Item = (f64, &'a Side)>,
        others: usize,
        of_others: f64,
    ) -> Self {
        let (mut tally, mut meetings, mut of_unmet) = (Tally::default(), Vec::new(), of_others);
        for (score, side) in met {
            tally += side.results().collect();
            meetings.push((score, meeting_of(side.results())));
            of_unmet -= score;
        }
        let unmet = others.saturating_sub(meetings.len());
        Form {
            tally,
            estimate: Estimate::new(meetings, unmet, if unmet == 0 { 0.0 } else { of_unmet }),
        }
    }
}

/// While matches are still to be played. Here and below, `bots` are in byte order of name.
pub fn provisional_standings(bots: &[BotId], forms: &[Form]) -> Vec<Standing> {
    if bots.len() < 2 {
        return Vec::new();
    }
    let (tallies, estimates) = forms.iter().map(|form| (form.tally, form.estimate)).unzip();
    RoundRobin::of_estimates(tallies, estimates).standings(bots, None)
}

/// Those of a tournament. Each bot comes with its opponents, and the matches that count against each.
pub fn final_standings(
    bots: &[BotId],
    size: Size,
    met: &[HashMap<usize, (&Side, u32)>],
) -> Vec<Standing> {
    if bots.len() < 2 {
        return Vec::new();
    }
    let later = |(a, own): (usize, &HashMap<usize, _>)| {
        let mut pairings = Vec::from_iter(own.keys().filter(|&&b| b > a).map(|&b| (a, b)));
        pairings.sort_unstable();
        pairings
    };
    let results = |a: usize, b: usize| met[a][&b].0.results().take(met[a][&b].1 as usize);
    let matches = match size {
        Size::Full { matches } => Some(matches),
        Size::Sampled { .. } => None,
    };
    let pairings = met.iter().enumerate().flat_map(later);
    RoundRobin::new(bots.len(), matches, pairings, results).standings(bots, None)
}

/// In a solo game.
pub fn hunt_standings(bots: &[BotId], forms: &[Form]) -> Vec<Standing> {
    tournament::rank_hunts(bots, &Vec::from_iter(forms.iter().map(|form| form.tally)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 1 is a win, 2 a draw and 3 a loss.
    fn side(bits: &[u64], side: usize) -> Side {
        let results = bits.iter().map(|&bits| MatchResult::from_bits(bits).unwrap()).collect();
        Side(Arc::new(Pairing { results, ..Pairing::default() }), side)
    }

    #[test]
    fn the_second_side_sees_each_seed_from_its_own_seats() {
        let points = Vec::from_iter(side(&[1, 2, 1, 3], 1).results().map(MatchResult::points));
        assert_eq!(points, [0.5, 0.0, 1.0, 0.0]);
    }

    #[test]
    fn the_same_results_are_worth_more_against_stronger_opponents() {
        let even = side(&[1, 3], 0);
        let against = |score| Form::new([(score, &even); 8].into_iter(), 100, 50.0).estimate.score;
        assert!(against(0.8) > 0.7 && against(0.2) < 0.3 && against(0.5) == 0.5);
    }
}

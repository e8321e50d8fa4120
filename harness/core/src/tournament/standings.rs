//! Ranks the bots of a finished run.

use std::cmp::Reverse;

use serde::Serialize;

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
}

pub(crate) fn of(run: &Run) -> Vec<Standing> {
    let ranked = if run.game().is_solo() { rank_solo(run) } else { rank_duels(run) };
    let standing = |(rank, bot, record): (usize, usize, Record)| {
        let id = run.bots()[bot].clone();
        Standing { rank, name: id.name, record, sha256: id.sha256, bot }
    };
    ranked.into_iter().map(standing).collect()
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

fn rank_solo(run: &Run) -> Vec<(usize, usize, Record)> {
    let tallies: Vec<Tally> = run.pairings().map(|alone| alone.tally()).collect();
    let ranked = ranks(tallies.len(), |bot| tallies[bot].solo_merit());
    ranked.into_iter().map(|(rank, bot)| (rank, bot, Record::Hunts(tallies[bot].into()))).collect()
}

fn rank_duels(run: &Run) -> Vec<(usize, usize, Record)> {
    let bots = run.bots().len();
    let mut tallies = vec![Tally::default(); bots];
    let mut scores = SeedScores::new(bots, run.roster().matches as usize / 2);
    let duels = || run.pairings().filter_map(|pairing| Some((pairing.a, pairing.b?, pairing)));
    for (a, b, pairing) in duels() {
        for (number, result) in pairing.results().enumerate() {
            tallies[a].add(result);
            tallies[b].add(result.reversed());
            scores.add(number / 2, a, b, result.points());
        }
    }
    let mut among_equals = vec![0; bots];
    for (a, b, pairing) in duels() {
        if tallies[a].half_points() == tallies[b].half_points() {
            let tally = pairing.tally();
            among_equals[a] += tally.half_points();
            among_equals[b] += 2 * tally.matches() - tally.half_points();
        }
    }
    let ranked = ranks(bots, |bot| {
        let tally = &tallies[bot];
        (tally.half_points(), among_equals[bot], tally.wins, Reverse(tally.faults))
    });

    let ratings = scores.ratings();
    let row = |(line, &(rank, bot)): (usize, &(usize, usize))| {
        let next = ranked.get(line + 1);
        let duels = Duels {
            tally: tallies[bot],
            score: tallies[bot].score(),
            rating: rounded(ratings[bot].elo, 1),
            rating_low: rounded(ratings[bot].low, 1),
            rating_high: rounded(ratings[bot].high, 1),
            too_close_to_next: next.is_some_and(|&(_, next)| !scores.tells_apart(bot, next)),
        };
        (rank, bot, Record::Duels(duels))
    };
    ranked.iter().enumerate().map(row).collect()
}

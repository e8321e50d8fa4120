//! Ranks the bots of a finished run.

use std::cmp::Reverse;

use serde::Serialize;
use tank_games::BotId;

use super::finals::FinalsRecord;
use super::run::Run;
use crate::matches::{Hunts, Tally};
use crate::stats::{Rating, SeedScores, rounded};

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

pub(crate) fn of(run: &Run) -> Vec<Standing> {
    if run.game().is_solo() {
        return rank_hunts(run.bots(), &Vec::from_iter(run.pairings().map(|alone| alone.tally())));
    }
    with_finals(run)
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
    ranked.into_iter().map(|it| standing(bots, it, Record::Hunts(tallies[it.1].into()))).collect()
}

/// `halves_against` gives the first bot's points against the second, in halves.
fn ranks_by_score(
    tallies: &[Tally],
    halves_against: impl Fn(usize, usize) -> u32,
) -> Vec<(usize, usize)> {
    let bots = tallies.len();
    let among_equals = |a: usize| {
        let equals =
            (0..bots).filter(|&b| b != a && tallies[a].half_points() == tallies[b].half_points());
        equals.map(|b| halves_against(a, b)).sum::<u32>()
    };
    let among_equals = Vec::from_iter((0..bots).map(among_equals));
    ranks(bots, |bot| {
        let tally = &tallies[bot];
        (tally.half_points(), among_equals[bot], tally.wins, Reverse(tally.faults))
    })
}

impl Duels {
    fn new(tally: Tally, rating: Rating, too_close_to_next: bool) -> Self {
        let [rating, rating_low, rating_high] =
            [rating.elo, rating.low, rating.high].map(|it| rounded(it, 1));
        Duels {
            tally,
            score: tally.score(),
            rating,
            rating_low,
            rating_high,
            too_close_to_next,
            finals: None,
        }
    }
}

/// The standings of a round robin that is in no run folder.
pub(crate) fn rank_duels(
    bots: &[BotId],
    tallies: &[Tally],
    scores: &SeedScores,
    halves_against: impl Fn(usize, usize) -> u32,
) -> Vec<Standing> {
    let (ranked, ratings) = (ranks_by_score(tallies, halves_against), scores.ratings());
    let row = |(line, &(rank, bot)): (usize, &(usize, usize))| {
        let is_close =
            ranked.get(line + 1).is_some_and(|&(_, next)| !scores.tells_apart(bot, next));
        standing(bots, (rank, bot), Record::Duels(Duels::new(tallies[bot], ratings[bot], is_close)))
    };
    ranked.iter().enumerate().map(row).collect()
}

/// A duel's ranking before any finals.
pub(super) struct RoundRobin {
    /// Each bot's rank and index, best first.
    pub ranked: Vec<(usize, usize)>,
    tallies: Vec<Tally>,
    pub scores: SeedScores,
    seat_wins: [u64; 2],
}

impl RoundRobin {
    pub(super) fn of(run: &Run) -> Self {
        let bots = run.bots().len();
        let (mut tallies, mut seat_wins) = (vec![Tally::default(); bots], [0; 2]);
        let mut scores = SeedScores::new(bots, run.roster().matches as usize / 2);
        let duels = || run.pairings().filter_map(|pairing| Some((pairing.a, pairing.b?, pairing)));
        for (a, b, pairing) in duels() {
            for (number, result) in pairing.results().enumerate() {
                tallies[a].add(result);
                tallies[b].add(result.reversed());
                scores.add(number / 2, a, b, result.points());
                if let Some(side) = result.winner() {
                    seat_wins[side ^ pairing.seat(number as u32)] += 1;
                }
            }
        }
        let ranked = ranks_by_score(&tallies, |a, b| run.pairing(a, Some(b)).tally().half_points());
        RoundRobin { ranked, tallies, scores, seat_wins }
    }
}

pub(super) fn wins_by_seat(run: &Run) -> Vec<SeatWins> {
    let matches = f64::from(run.table.schedule.slots());
    let row = |(seat, wins): (usize, u64)| SeatWins { seat, wins, win_rate: wins as f64 / matches };
    run.round_robin().seat_wins.into_iter().enumerate().map(row).collect()
}

/// Two finalists are judged by the finals, and any other two by the round robin.
pub(super) fn is_too_close(run: &Run, upper: usize, lower: usize) -> bool {
    match run.finals().filter(|finals| finals.has(upper) && finals.has(lower)) {
        Some(finals) => finals.groups.iter().any(|it| it.contains(&upper) && it.contains(&lower)),
        None => !run.round_robin().scores.tells_apart(upper, lower),
    }
}

fn with_finals(run: &Run) -> Vec<Standing> {
    let RoundRobin { ranked, tallies, scores, .. } = run.round_robin();
    let (mut ranked, mut line) = (ranked.clone(), 0);
    for level in run.finals().iter().flat_map(|finals| &finals.groups) {
        let rank = line + 1;
        ranked.splice(line..line + level.len(), level.iter().map(|&bot| (rank, bot)));
        line += level.len();
    }

    let ratings = scores.ratings();
    let row = |(line, &(rank, bot)): (usize, &(usize, usize))| {
        // Level finalists are in order of name, which must not decide the mark under the last.
        let groups = run.finals().into_iter().flat_map(|finals| &finals.groups);
        let level = groups.filter(|group| group.contains(&bot)).flatten();
        let is_close = |&(_, next): &(usize, usize)| {
            level.chain([&bot]).any(|&it| is_too_close(run, it, next))
        };
        let duels =
            Duels::new(tallies[bot], ratings[bot], ranked.get(line + 1).is_some_and(is_close));
        let finals = run.finals().map(|finals| finals.record(bot));
        standing(run.bots(), (rank, bot), Record::Duels(Duels { finals, ..duels }))
    };
    ranked.iter().enumerate().map(row).collect()
}

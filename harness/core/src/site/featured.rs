//! Chooses the matches that can be watched on the site, from the stored results alone.

use std::collections::HashSet;

use rayon::prelude::*;

use super::leaderboard::Leaderboard;
use crate::matches::MatchResult;

/// Every pairing among this many of the best can be watched.
const TOP_BOTS: usize = 8;
/// The projector plays the pairings among this many.
const PROJECTED_BOTS: usize = 4;

/// A match of the run. `row` is the better-placed bot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pick {
    pub row: usize,
    pub opponent: Option<usize>,
    pub number: u32,
}

type ResultTest = fn(MatchResult) -> bool;
const WON: ResultTest = |result| result.winner() == Some(0);
const LOST: ResultTest = |result| result.winner() == Some(1);
const NOT_WON: ResultTest = |result| !WON(result);
const FAULTED: ResultTest = |result| result.faulted(0);

/// A match against the first of `opponents` that has one to pass the test. One that was played out
/// goes before any that ended in a fault.
fn pick(
    board: &Leaderboard,
    row: usize,
    opponents: &[Option<usize>],
    test: ResultTest,
) -> Option<Pick> {
    let search = |may_fault: bool| {
        let is_wanted = |result: MatchResult| {
            test(result) && (may_fault || !(result.faulted(0) || result.faulted(1)))
        };
        opponents.iter().find_map(|&opponent| {
            let number = board.choose_match(row, opponent, is_wanted)?;
            Some(match opponent {
                Some(other) if other < row => Pick { row: other, opponent: Some(row), number },
                _ => Pick { row, opponent, number },
            })
        })
    };
    search(false).or_else(|| search(true))
}

/// A win over the best opponent that it beat, a loss to the worst that beat it, and a fault.
fn picks_of_bot(board: &Leaderboard, row: usize) -> [Option<Pick>; 3] {
    let mut opponents = board.opponents(row);
    let [win, fault] = [WON, FAULTED].map(|test| pick(board, row, &opponents, test));
    opponents.reverse();
    [win, pick(board, row, &opponents, if board.is_solo() { NOT_WON } else { LOST }), fault]
}

/// A win for each side, led by the side that won more. Failing those, any match. Two bots that did
/// not meet in a sampled round robin play one for show.
fn picks_of_pairing(board: &Leaderboard, row: usize, opponent: Option<usize>) -> Vec<Pick> {
    let pairing = board.pairing(row, opponent);
    if pairing.matches() == 0 {
        let seat = (row + opponent.unwrap_or(0)) % 2;
        return vec![Pick { row, opponent, number: (pairing.seat(0) ^ seat) as u32 }];
    }
    let tally = pairing.tally();
    let tests = if tally.wins >= tally.losses { [WON, LOST] } else { [LOST, WON] };
    let find = |test| pick(board, row, &[opponent], test);
    let wins: Vec<Pick> = tests.into_iter().filter_map(find).collect();
    if wins.is_empty() { Vec::from_iter(find(NOT_WON)) } else { wins }
}

/// The pairings among the best `count` bots, best first.
fn top_pairings(board: &Leaderboard, count: usize) -> Vec<Vec<Pick>> {
    let count = count.min(board.rows.len());
    let pairings = (0..count).flat_map(|row| {
        let is_in = move |other: &Option<usize>| other.is_none_or(|at| (row..count).contains(&at));
        let opponents = board.opponents(row).into_iter().filter(is_in);
        opponents.map(move |opponent| picks_of_pairing(board, row, opponent))
    });
    pairings.collect()
}

pub(crate) struct FeaturedMatches {
    /// For the projector, ending with the best pairing.
    pub programme: Vec<Pick>,
    pub top: Vec<Pick>,
    /// By row: a win, a loss and a fault.
    pub of_bots: Vec<[Option<Pick>; 3]>,
}

impl FeaturedMatches {
    pub(crate) fn of(board: &Leaderboard) -> Self {
        let projected = top_pairings(board, PROJECTED_BOTS).into_iter().rev();
        let rows = (0..board.rows.len()).into_par_iter();
        FeaturedMatches {
            programme: projected.filter_map(|picks| picks.first().copied()).collect(),
            top: top_pairings(board, TOP_BOTS).concat(),
            of_bots: rows.map(|row| picks_of_bot(board, row)).collect(),
        }
    }

    /// Each once, the most wanted first. Those that were `published` stay, since links lead to them.
    pub(crate) fn in_order(&self, published: Vec<Pick>) -> Vec<Pick> {
        let of_kind = |kind: usize| self.of_bots.iter().filter_map(move |picks| picks[kind]);
        let wanted =
            self.programme.iter().chain(&self.top).copied().chain((0..3).flat_map(of_kind));
        let mut seen = HashSet::new();
        wanted.chain(published).filter(|&pick| seen.insert(pick)).collect()
    }
}

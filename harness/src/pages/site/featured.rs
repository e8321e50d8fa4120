//! Chooses the matches that can be watched on the site, and plays them again.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::lineup::Lineup;
use crate::pages::film::{Audience, Film};
use crate::pages::html::data_block;
use crate::tournament::{MatchResult, Replayer};

/// Every pairing among this many of the best can be watched.
const TOP_BOTS: usize = 8;
/// The projector plays the pairings among this many.
const PROJECTED_BOTS: usize = 4;
/// Matches are played this many at a time, so that few are played once there is no more room.
const BATCH_MATCHES: usize = 32;
/// A larger film is left out, so that a few very long matches do not take all the room.
const MAX_FILM_BYTES: usize = 1_000_000;

/// A match of the run. `row` is the better-placed bot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pick {
    row: usize,
    opponent: Option<usize>,
    number: u32,
}

type Test = fn(MatchResult) -> bool;
const WON: Test = |result| result.winner() == Some(0);
const LOST: Test = |result| result.winner() == Some(1);
const NOT_WON: Test = |result| !WON(result);
const FAULTED: Test = |result| result.faulted(0);

/// A match against the first of `opponents` that has one to pass the test. One that was played out
/// goes before any that ended in a fault.
fn pick(lineup: &Lineup, row: usize, opponents: &[Option<usize>], test: Test) -> Option<Pick> {
    let search = |may_fault: bool| {
        let is_wanted = |result: MatchResult| {
            test(result) && (may_fault || !(result.faulted(0) || result.faulted(1)))
        };
        opponents.iter().find_map(|&opponent| {
            let number = lineup.choose_match(row, opponent, is_wanted)?;
            Some(match opponent {
                Some(other) if other < row => Pick { row: other, opponent: Some(row), number },
                _ => Pick { row, opponent, number },
            })
        })
    };
    search(false).or_else(|| search(true))
}

/// A win over the best opponent that it beat, a loss to the worst that beat it, and a fault.
fn picks_of_bot(lineup: &Lineup, row: usize) -> [Option<Pick>; 3] {
    let mut opponents = lineup.opponents(row);
    let [win, fault] = [WON, FAULTED].map(|test| pick(lineup, row, &opponents, test));
    opponents.reverse();
    [win, pick(lineup, row, &opponents, if lineup.is_solo() { NOT_WON } else { LOST }), fault]
}

/// A win for each side, led by the side that won more. Failing those, any match.
fn picks_of_pairing(lineup: &Lineup, row: usize, opponent: Option<usize>) -> Vec<Pick> {
    let tally = lineup.pairing(row, opponent).tally();
    let tests = if tally.wins >= tally.losses { [WON, LOST] } else { [LOST, WON] };
    let find = |test| pick(lineup, row, &[opponent], test);
    let wins: Vec<Pick> = tests.into_iter().filter_map(find).collect();
    if wins.is_empty() { Vec::from_iter(find(NOT_WON)) } else { wins }
}

/// The pairings among the best `count` bots, best first.
fn top_pairings(lineup: &Lineup, count: usize) -> Vec<Vec<Pick>> {
    let count = count.min(lineup.rows.len());
    let pairings = (0..count).flat_map(|row| {
        let is_in = move |other: &Option<usize>| other.is_none_or(|at| (row..count).contains(&at));
        let opponents = lineup.opponents(row).into_iter().filter(is_in);
        opponents.map(move |opponent| picks_of_pairing(lineup, row, opponent))
    });
    pairings.collect()
}

/// The films that fit in `room` bytes, and the `featured` block that says what each is.
pub fn blocks(lineup: &Lineup, replayer: &Replayer, room: usize) -> Result<String> {
    let projected = top_pairings(lineup, PROJECTED_BOTS).into_iter().rev();
    let programme: Vec<Pick> = projected.filter_map(|picks| picks.first().copied()).collect();
    let top = top_pairings(lineup, TOP_BOTS).concat();
    let of_bots: Vec<_> =
        (0..lineup.rows.len()).into_par_iter().map(|row| picks_of_bot(lineup, row)).collect();

    let kind_by_kind = (0..3).flat_map(|kind| of_bots.iter().filter_map(move |picks| picks[kind]));
    let wanted = programme.iter().chain(&top).copied().chain(kind_by_kind);
    let reel = Reel::shoot(lineup, replayer, wanted, room)?;

    let id = |pick: &Pick| reel.ids.get(pick).copied();
    let of_bot = |picks: &[Option<Pick>; 3]| picks.map(|pick| id(&pick?));
    let featured = json!({
        "films": reel.listings,
        "programme": programme.iter().filter_map(id).collect::<Vec<_>>(),
        "top": top.iter().filter_map(id).collect::<Vec<_>>(),
        "ofBots": of_bots.iter().map(of_bot).collect::<Vec<_>>(),
    });
    Ok(data_block("featured", &featured)? + &reel.blocks)
}

#[derive(Default)]
struct Reel {
    /// A film's place in `listings`. Its block is `film-ID`.
    ids: HashMap<Pick, usize>,
    listings: Vec<Value>,
    blocks: String,
}

impl Reel {
    /// Takes the matches in order, until one does not fit.
    fn shoot(
        lineup: &Lineup,
        replayer: &Replayer,
        wanted: impl Iterator<Item = Pick>,
        room: usize,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let wanted: Vec<Pick> = wanted.filter(|&pick| seen.insert(pick)).collect();
        let mut reel = Reel::default();
        for batch in wanted.chunks(BATCH_MATCHES) {
            let films = batch.par_iter().map(|&pick| film(lineup, replayer, pick));
            for (&pick, (listing, film)) in batch.iter().zip(films.collect::<Result<Vec<_>>>()?) {
                let id = reel.listings.len();
                let block = data_block(&format!("film-{id}"), &film)?;
                if block.len() > MAX_FILM_BYTES {
                    continue;
                }
                if reel.blocks.len() + block.len() > room {
                    return Ok(reel);
                }
                reel.ids.insert(pick, id);
                reel.listings.push(listing);
                reel.blocks += &block;
            }
        }
        Ok(reel)
    }
}

fn film(lineup: &Lineup, replayer: &Replayer, pick: Pick) -> Result<(Value, Film)> {
    let pairing = lineup.pairing(pick.row, pick.opponent);
    let mut replay = replayer.record(pairing, pick.number)?;
    let mut rows: Vec<usize> = [pick.row].into_iter().chain(pick.opponent).collect();
    rows.rotate_left(pairing.seat(pick.number));
    for (bot, &row) in replay.bots.iter_mut().zip(&rows) {
        bot.name.clone_from(&lineup.rows[row].name);
    }
    // A number and the seats together say which of the two names comes first.
    let number = (lineup.is_solo() || !lineup.pseudonymous).then_some(pick.number);
    Ok((json!({ "rows": rows, "number": number }), Film::of(&replay, Audience::Public)))
}

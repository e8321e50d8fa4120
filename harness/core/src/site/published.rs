//! Finds the matches of an earlier site in the run as it is now.

use std::path::Path;

use serde::Deserialize;

use super::featured::Pick;
use super::leaderboard::Leaderboard;
use super::page::match_key;
use crate::report::html::read_data_block;
use crate::text::printable;

#[derive(Deserialize)]
struct Contest {
    bots: Vec<Bot>,
}

#[derive(Deserialize)]
struct Bot {
    name: String,
}

#[derive(Deserialize)]
struct Featured {
    replays: Vec<Listing>,
    length: Option<u32>,
}

#[derive(Deserialize)]
struct Listing {
    rows: Vec<usize>,
    key: String,
}

/// The matches that the run was asked to play, for a pairing or for a bot.
pub(super) fn length_of(board: &Leaderboard) -> u32 {
    board.run.roster().matches_each.unwrap_or(board.run.roster().matches)
}

/// Those whose bots have the same names and files. A page that cannot be read has none, and a run
/// of another length starts afresh, so that it equals a new run of that length.
pub(super) fn matches_of(page: &Path, board: &Leaderboard) -> Vec<Pick> {
    let page = std::fs::read_to_string(page).unwrap_or_default();
    let Some((Contest { bots }, Featured { replays, length })) =
        read_data_block(&page, "contest").zip(read_data_block(&page, "featured"))
    else {
        return Vec::new();
    };
    if length.is_some_and(|then| then != length_of(board)) {
        return Vec::new();
    }
    let row_now = |&then: &usize| {
        board
            .rows
            .iter()
            .position(|row| bots.get(then).is_some_and(|bot| bot.name == printable(&row.name)))
    };
    let find = |Listing { rows, key }: &Listing| {
        let mut rows = rows.iter().map(row_now).collect::<Option<Vec<_>>>()?;
        rows.sort_unstable();
        rows.dedup();
        let (&row, opponent) = (
            rows.first().filter(|_| rows.len() == board.run.game().seats())?,
            rows.get(1).copied(),
        );
        let numbers = 0..board.pairing(row, opponent).matches().max(2);
        numbers
            .map(|number| Pick { row, opponent, number })
            .find(|&pick| match_key(board, pick) == *key)
    };
    replays.iter().filter_map(find).collect()
}

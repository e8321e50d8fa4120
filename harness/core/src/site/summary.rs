//! The standings and the results of every pairing.

use rayon::prelude::*;
use serde_json::{Value, json};
use tank_games::TankRules;

use super::leaderboard::Leaderboard;
use crate::error::Result;
use crate::matches::{Hunts, MatchResult, Tally};
use crate::report::html::data_block;
use crate::report::packed::Column;
use crate::text;
use crate::tournament::Record;

pub(crate) fn block(board: &Leaderboard) -> Result<String> {
    let (run, roster) = (board.run, board.run.roster());
    let bots: Vec<Value> =
        (0..board.rows.len()).into_par_iter().map(|row| bot(board, row)).collect();

    let mut contest = json!({
        "game": run.game(),
        "noun": run.game().tick_noun(),
        "seats": run.game().info().seat_names,
        "gridSize": run.game().solo(run.rules()).map_or(0, |solo| solo.grid_size),
        "matchesEach": roster.matches,
        "matches": run.totals().0,
        "pseudonymous": board.pseudonymous,
        "unranked": roster.unqualified.len() + roster.disqualified.len() + roster.skipped.len(),
        "seatWins": Vec::from_iter(run.wins_by_seat().iter().map(|seat| seat.win_rate)),
        "bots": bots,
    });
    if let Some(each) = roster.matches_each {
        contest["sampled"] = each.into();
    }
    if let Some(finals) = run.finals() {
        contest["finals"] = json!({ "finalists": finals.finalists(), "matches": finals.matches() });
    }
    // A run keeps only its own game's rules, so a puzzle's has the classic ones here.
    if let Some(words) = how_to_score(&run.rules().tank) {
        contest["scoring"] = words.into();
    }
    data_block("contest", &contest)
}

/// For a spectator who has not read the rules.
fn how_to_score(rules: &TankRules) -> Option<String> {
    let beacons =
        if rules.beacons > 0 { "A beacon scores its number, and comes back later. " } else { "" };
    let hits = match rules.hit_score {
        0 => "A hit wins at once; failing that, the".into(),
        score => format!("A hit scores {score}. The"),
    };
    rules.has_scores().then(|| format!("{beacons}{hits} higher score wins."))
}

fn bot(board: &Leaderboard, row: usize) -> Value {
    let standing = &board.rows[row];
    let mut bot = match standing.record {
        Record::Hunts(hunts) => hunting(board, row, hunts),
        Record::Duels(duels) => json!({
            "tally": duels.tally,
            "score": duels.score,
            "rating": ([duels.rating_low, duels.rating, duels.rating_high].map(f64::round)),
            // The mark belongs to the gap between two lines, whichever equals stand on them.
            "tooClose": matches!(
                board.run.standings()[row].record,
                Record::Duels(line) if line.too_close_to_next
            ),
            "finalsScore": duels.finals.and_then(|finals| finals.score),
            "against": against(board, row),
        }),
    };
    bot["name"] = text::printable(&standing.name).into();
    bot["word"] = text::shell_word(&standing.name).into();
    bot["rank"] = standing.rank.into();
    bot
}

/// By opponent. Wins and losses are from seat 0 alone, since the opponent's row has the rest.
fn against(board: &Leaderboard, row: usize) -> Value {
    let by_seat = |other: usize| {
        if other == row {
            return [Tally::default(); 2];
        }
        board.pairing(row, Some(other)).tally_by_seat()
    };
    let tallies: Vec<[Tally; 2]> = (0..board.rows.len()).map(by_seat).collect();
    let mut against = json!({
        "wins": Column::of(tallies.iter().map(|[first, _]| first.wins)),
        "losses": Column::of(tallies.iter().map(|[first, _]| first.losses)),
        "faults": Column::of(tallies.iter().map(|[first, second]| first.faults + second.faults)),
    });
    if board.run.roster().matches_each.is_some() {
        against["seeds"] = json!(Column::of(tallies.iter().map(|[first, _]| first.matches())));
    }
    against
}

/// `cells` has, for each hunt, the shots that the kill took; 0 for a miss; or -1 for a fault.
fn hunting(board: &Leaderboard, row: usize, hunts: Hunts) -> Value {
    let cell = |result: MatchResult| match result.winner() {
        Some(_) => i64::from(result.ticks()),
        None => -i64::from(result.faulted(0)),
    };
    let alone = board.pairing(row, None);
    json!({
        "tally": alone.tally().of_solo(),
        "score": f64::from(hunts.kills) / f64::from(hunts.hunts),
        "shots": hunts.shots,
        "cells": Column::of(alone.results().map(cell)),
    })
}

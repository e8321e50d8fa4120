//! The ladder, and a team's own matches on it.

use serde_json::{Value, json};
use tank_core::report;

use super::page;
use crate::api::play::PlannedMatch;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::ladder::{Board, BoardRow};
use crate::results;

/// The top of the table is always shown, and so many rows on each side of one's own.
const TOP_ROWS: usize = 200;
const NEIGHBOURS: usize = 10;
const HARDEST_OPPONENTS: usize = 12;
const LOSSES_FOR_AN_OPPONENT: usize = 5;

pub(crate) fn standings(call: &Call) -> Result<Reply> {
    let (app, team) = (&call.app, call.member().ok().map(|member| member.team));
    let (board, pending) = app.ladder.board();
    let own_at = board.rows.iter().position(|row| Some(row.team) == team);
    let is_shown = |&(at, row): &(usize, &BoardRow)| {
        at < TOP_ROWS
            || row.example
            || call.text("all").is_some()
            || own_at.is_some_and(|own| own.abs_diff(at) <= NEIGHBOURS)
    };
    let rows = Vec::from_iter(board.rows.iter().enumerate().filter(is_shown).map(|(_, row)| row));
    let own = own_at.map(|at| &board.rows[at]);
    let ranks =
        team.map(|team| app.store.read(|db| db.ranks(team))).transpose()?.unwrap_or_default();
    let name_in_final = app.store.read(|db| match team {
        Some(team) if db.settings()?.is_published => results::name_in_final(db, team),
        _ => Ok(None),
    })?;
    let own = json!({
        "name_in_final": name_in_final,
        "rows": rows,
        "field": board.rows.len(),
        "pending": pending,
        "matches": app.lab.matches(),
        "seed": app.ladder.seed,
        "own": own,
        "version": own.map(|row| row.version),
        "newcomer": team.and_then(|team| board.newcomers.get(&team)),
        "failure": team.and_then(|team| board.failures.get(&team)),
        "ranks": ranks,
        "losses": own.map(|own| losses(&board, own, app.lab.game().is_solo())),
    });
    page(call, "ladder.html", own)
}

/// Against the opponents that win most.
fn losses(board: &Board, own: &BoardRow, is_solo: bool) -> Vec<Value> {
    // A hunt that fails has no winner, as a draw has none.
    let is_loss = |halves: u8| halves < 1 + u8::from(is_solo);
    let opponents = board.rows.iter().filter(|other| (other.team == own.team) == is_solo);
    let mut lost = Vec::from_iter(opponents.map(|other| {
        let matches = board.matches(own, other);
        (other, matches, matches.halves().filter(|&halves| is_loss(halves)).count())
    }));
    lost.retain(|&(_, _, count)| count > 0);
    lost.sort_by_key(|(_, matches, count)| {
        std::cmp::Reverse(1_000 * count / matches.0.played() as usize)
    });
    let rows = lost.iter().take(HARDEST_OPPONENTS).map(|(other, matches, count)| {
        let numbers = matches.halves().enumerate().filter(|&(_, halves)| is_loss(halves)).map(|(number, _)| number);
        let shown = Vec::from_iter(numbers.take(if is_solo { 10 * LOSSES_FOR_AN_OPPONENT } else { LOSSES_FOR_AN_OPPONENT }));
        json!({ "opponent": other.ranked.standing.name, "count": count, "played": matches.0.played(), "numbers": shown })
    });
    rows.collect()
}

pub(crate) fn watch(call: &Call) -> Result<Reply> {
    let (app, team, board) = (&call.app, call.member()?.team, call.app.ladder.board().0);
    let gone = || {
        refusal!(NOT_FOUND, "that match is not on the ladder; go back to it, and choose another")
    };
    let own = board.row_of(team).ok_or_else(gone)?;
    let name = |row: &BoardRow| row.ranked.standing.name.clone();
    let is_named = |row: &&BoardRow| Some(&*row.ranked.standing.name) == call.text("opponent");
    let other = board.rows.iter().find(is_named).ok_or_else(gone)?;
    let number = u32::try_from(call.number("match")?).ok();
    let number = number.filter(|&number| number < app.lab.matches()).ok_or_else(gone)?;
    let plan = PlannedMatch {
        own_name: name(own),
        opponent: (!app.lab.game().is_solo()).then(|| (other.file.clone(), name(other))),
        setup: app.lab.setup(&app.ladder.seed, number),
    };
    Ok(Reply::self_contained(report::viewer(&plan.play_file(app, team, own.file.clone())?)?))
}

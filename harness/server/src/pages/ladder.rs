//! The ladder, and a team's own matches on it.

use serde_json::{Value, json};
use tank_core::matches::MatchResult;
use tank_core::report;

use super::page;
use crate::api::play::PlannedMatch;
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::ladder::BoardRow;
use crate::results;

/// The top of the table is always shown, and so many rows on each side of one's own.
const TOP_ROWS: usize = 200;
const NEIGHBOURS: usize = 10;
const HARDEST_OPPONENTS: usize = 12;
const LOSSES_FOR_AN_OPPONENT: usize = 5;

pub(crate) fn standings(call: &Call) -> Result<Reply> {
    let (lab, team) =
        (&call.lab, Some(call.member()?).filter(|own| !own.is_staff()).map(|own| own.team));
    let (board, pending) = lab.ladder.board();
    let own_at = board.rows.iter().position(|row| Some(row.record.player.team) == team);
    let is_shown = |&(at, row): &(usize, &BoardRow)| {
        at < TOP_ROWS
            || row.example
            || call.text("all").is_some()
            || own_at.is_some_and(|own| own.abs_diff(at) <= NEIGHBOURS)
    };
    let rows = Vec::from_iter(board.rows.iter().enumerate().filter(is_shown).map(|(_, row)| row));
    let own = own_at.map(|at| &board.rows[at]);
    let ranks =
        team.map(|team| lab.store.read(|db| db.ranks(team))).transpose()?.unwrap_or_default();
    let name_in_final = lab.store.read(|db| match team {
        Some(team) if db.settings()?.is_published => results::name_in_final(db, team),
        _ => Ok(None),
    })?;
    let own = json!({
        "name_in_final": name_in_final,
        "rows": rows,
        "field": board.rows.len(),
        "pending": pending,
        "matches": lab.core.matches(),
        "matches_each": board.matches_each,
        "seed": lab.ladder.seed,
        "own": own,
        "version": own.map(|row| row.record.player.version),
        "opens_in_workbench": own.is_some_and(|row| row.record.player.file.format.language() == Some(lab.core.language())),
        "newcomer": team.and_then(|team| board.newcomers.get(&team)),
        "failure": team.and_then(|team| board.failures.get(&team)),
        "ranks": ranks,
        "losses": own.map(|own| losses(own, lab.core.game().is_solo())),
    });
    page(call, "ladder.html", own)
}

/// Against the opponents that win most.
fn losses(own: &BoardRow, is_solo: bool) -> Vec<Value> {
    // A hunt that fails has no winner, as a draw has none.
    let is_loss = |result: MatchResult| result.points() < if is_solo { 1.0 } else { 0.5 };
    let mut lost = Vec::from_iter(own.record.met.iter().map(|(other, side)| {
        let numbers = (0..).zip(side.results()).filter(|&(_, result)| is_loss(result));
        (
            &other.name,
            side.0.played() as usize,
            Vec::from_iter(numbers.map(|(number, _): (u32, _)| number)),
        )
    }));
    lost.retain(|(.., numbers)| !numbers.is_empty());
    lost.sort_by_key(|(name, played, numbers)| {
        (std::cmp::Reverse(1_000 * numbers.len() / played), *name)
    });
    let most = if is_solo { 10 * LOSSES_FOR_AN_OPPONENT } else { LOSSES_FOR_AN_OPPONENT };
    let rows = lost.iter().take(HARDEST_OPPONENTS).map(|(name, played, numbers)| {
        let shown = &numbers[..numbers.len().min(most)];
        json!({ "opponent": name, "count": numbers.len(), "played": played, "numbers": shown })
    });
    rows.collect()
}

pub(crate) fn watch(call: &Call) -> Result<Reply> {
    let (plan, file, _) = PlannedMatch::on_ladder(call)?;
    Ok(Reply::self_contained(report::viewer(&plan.play_file(call, file)?)?))
}

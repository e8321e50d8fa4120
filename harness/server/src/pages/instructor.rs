//! The instructor's pages.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::json;
use tank_core::text::shell_word;

use super::page;
use crate::api::submissions::History;
use crate::api::teams::{self, TeamSummary};
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::results;

#[derive(Serialize)]
struct ClassRow<'a> {
    #[serde(flatten)]
    summary: TeamSummary,
    /// Of the version that counts, as it was last graded.
    status: Option<&'a String>,
    rank: Option<usize>,
    failure: Option<&'a String>,
}

pub(crate) fn class(call: &Call) -> Result<Reply> {
    let (app, (board, pending)) = (&call.app, call.app.ladder.board());
    let (teams, results) = (app.store.read(teams::summaries)?, results::state(app)?);
    let ranks: HashMap<_, _> =
        board.rows.iter().map(|row| (row.record.player.team, row.standing.rank)).collect();
    let graded = results.grading.iter().flat_map(|grading| &grading.own.grades);
    let graded =
        HashMap::<_, _>::from_iter(graded.map(|row| ((row.team, row.version), &row.status)));
    let row = |summary: TeamSummary| {
        let (id, version) =
            (summary.team.id, summary.counting.as_ref().map(|graded| graded.number));
        let (rank, failure) = (ranks.get(&id).copied(), board.failures.get(&id));
        ClassRow { summary, status: graded.get(&(Some(id), version)).copied(), rank, failure }
    };
    let teams = Vec::from_iter(teams.into_iter().map(row));
    let queue = json!({ "runs": app.runs.length(), "checks": app.checks.length() + app.practices.length(), "newcomers": board.newcomers.len(), "pending": pending });
    page(call, "class.html", json!({ "teams": teams, "queue": queue, "running": results.running }))
}

pub(crate) fn people(call: &Call) -> Result<Reply> {
    let (teams, users, settings) =
        call.app.store.read(|db| Ok((teams::summaries(db)?, db.user_names()?, db.settings()?)))?;
    let own =
        json!({ "teams": teams, "users": users, "code": settings.class_code, "url": call.app.url });
    page(call, "people.html", own)
}

pub(crate) fn team(call: &Call) -> Result<Reply> {
    let own = call.app.store.read(|db| {
        let team = db.team(call.number("team")?)?;
        Ok(json!({
            "members": db.members_of(team.id)?,
            "history": History::of(db, team.id)?,
            "team": team,
        }))
    })?;
    page(call, "team.html", own)
}

pub(crate) fn grades(call: &Call) -> Result<Reply> {
    let contest_file = std::path::absolute(call.app.folder.contest_file())?;
    let names = |one: TeamSummary| {
        (one.team.id, Vec::from_iter(one.members.into_iter().map(|member| member.name)))
    };
    let members =
        HashMap::<_, _>::from_iter(call.app.store.read(teams::summaries)?.into_iter().map(names));
    let own = json!({
        "results": results::state(&call.app)?,
        "members": members,
        "contest_file": shell_word(&contest_file.to_string_lossy()),
    });
    page(call, "grades.html", own)
}

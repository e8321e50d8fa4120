//! The instructor's pages.

use std::collections::HashMap;

use serde_json::json;
use tank_core::text::shell_word;

use super::{page, student};
use crate::api::teams;
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::store::Team;
use crate::{clock, results};

pub(crate) fn class(call: &Call) -> Result<Reply> {
    let (app, (board, pending)) = (&call.app, call.app.ladder.board());
    let (mut teams, results) = (app.store.read(teams::summaries)?, results::state(app)?);
    let ranks =
        HashMap::<_, _>::from_iter(board.rows.iter().map(|row| (row.team, row.row.standing.rank)));
    let graded = results["grading"]["grades"].as_array().into_iter().flatten();
    let graded = HashMap::<_, _>::from_iter(graded.map(|grade| (grade["name"].as_str(), grade)));
    for team in &mut teams {
        let id = team["id"].as_i64().unwrap_or_default();
        let grade = graded
            .get(&team["name"].as_str())
            .filter(|grade| grade["version"] == team["counting"]["number"]);
        team["status"] = json!(grade.map(|grade| &grade["status"]));
        (team["rank"], team["failure"]) = (json!(ranks.get(&id)), json!(board.failures.get(&id)));
    }
    let queue = json!({ "runs": app.runs.length(), "checks": app.checks.length(), "newcomers": board.newcomers.len(), "pending": pending });
    page(
        call,
        "class.html",
        json!({ "teams": teams, "queue": queue, "running": results["running"] }),
    )
}

pub(crate) fn people(call: &Call) -> Result<Reply> {
    let (teams, settings) =
        call.app.store.read(|db| Ok((teams::summaries(db)?, db.settings()?)))?;
    page(
        call,
        "people.html",
        json!({ "teams": teams, "code": settings.class_code, "url": call.app.url }),
    )
}

pub(crate) fn team(call: &Call) -> Result<Reply> {
    let own = call.app.store.read(|db| {
        let team = db.team(call.number("team")?)?;
        Ok(json!({
            "extension": team.extension.map(clock::rfc_3339),
            "members": db.members_of(team.id)?,
            "history": student::history(db, team.id)?,
            "team": team,
        }))
    })?;
    page(call, "team.html", own)
}

pub(crate) fn grades(call: &Call) -> Result<Reply> {
    let contest_file = std::path::absolute(call.app.folder.contest_file())?;
    let members = call.app.store.read(|db| {
        let names = |team| Ok(Vec::from_iter(db.members_of(team)?.into_iter().map(|it| it.name)));
        let of_team = |team: Team| names(team.id).map(|names| (team.name, names));
        db.teams()?.into_iter().map(of_team).collect::<Result<HashMap<_, _>>>()
    })?;
    let own = json!({
        "results": results::state(&call.app)?,
        "members": members,
        "contest_file": shell_word(&contest_file.to_string_lossy()),
    });
    page(call, "grades.html", own)
}

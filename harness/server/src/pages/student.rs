//! A team's own pages.

use serde_json::json;

use super::page;
use crate::api::submissions::History;
use crate::clock;
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::store::Draft;

pub(crate) fn workbench(call: &Call) -> Result<Reply> {
    let (app, team) = (&call.app, call.member()?.team);
    let draft = app.store.read(|db| db.draft(team, app.lab.starter()))?;
    let board = app.ladder.board().0;
    let teams = board.rows.iter().filter(|row| !row.example);
    let classmates = Vec::from_iter(teams.map(|row| &row.standing.name));
    let examples = Vec::from_iter(app.ladder.examples.iter().map(|(name, _)| name));
    let own = json!({ "draft": draft, "examples": examples, "classmates": classmates });
    page(call, "workbench.html", own)
}

pub(crate) fn versions(call: &Call) -> Result<Reply> {
    let team = call.member()?.team;
    let own = call.app.store.read(|db| {
        let brief = |draft: Draft| json!({ "id": draft.revision, "author": draft.author, "time": clock::rfc_3339(draft.time), "lines": draft.text.lines().count() });
        Ok(json!({
            "history": History::of(db, team)?,
            "set_aside": Vec::from_iter(db.drafts_set_aside(team)?.into_iter().map(brief)),
            "members": Vec::from_iter(db.members_of(team)?.into_iter().map(|member| member.name)),
            "url": call.app.url,
        }))
    })?;
    page(call, "versions.html", own)
}

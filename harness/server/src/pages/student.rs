//! A team's own pages.

use serde_json::json;

use super::page;
use crate::api::submissions::History;
use crate::clock;
use crate::error::Result;
use crate::http::{Call, Reply};

pub(crate) fn workbench(call: &Call) -> Result<Reply> {
    let (app, team) = (&call.app, call.member()?.team);
    let draft = app.store.read(|db| db.draft(team, app.lab.starter()))?;
    let board = app.ladder.board().0;
    let classmates =
        board.rows.iter().filter(|row| !row.example).map(|row| &row.ranked.standing.name);
    let examples = Vec::from_iter(app.ladder.examples.iter().map(|(name, _)| name));
    page(
        call,
        "workbench.html",
        json!({ "draft": draft, "examples": examples, "classmates": Vec::from_iter(classmates) }),
    )
}

pub(crate) fn versions(call: &Call) -> Result<Reply> {
    let team = call.member()?.team;
    let own = call.app.store.read(|db| {
        let brief = |it: crate::store::Draft| json!({ "id": it.revision, "author": it.author, "time": clock::rfc_3339(it.time), "lines": it.text.lines().count() });
        Ok(json!({
            "history": History::of(db, team)?,
            "set_aside": Vec::from_iter(db.drafts_set_aside(team)?.into_iter().map(brief)),
            "members": Vec::from_iter(db.members_of(team)?.into_iter().map(|it| it.name)),
            "url": call.app.url,
        }))
    })?;
    page(call, "versions.html", own)
}

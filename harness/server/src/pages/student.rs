//! A team's own pages.

use serde_json::json;
use tank_core::contest::PRACTICE_SEED;
use tank_core::report;
use tank_games::Seed;

use super::page;
use crate::api::drafts;
use crate::api::submissions::History;
use crate::clock;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::results;
use crate::store::Draft;

pub(crate) fn workbench(call: &Call) -> Result<Reply> {
    let (lab, draft) = (&call.lab, drafts::shown(call)?);
    let board = lab.ladder.board().0;
    let teams = board.rows.iter().filter(|row| !row.example);
    let classmates = Vec::from_iter(teams.map(|row| &row.standing.name));
    // The text itself is in the editor.
    let saved = json!({ "revision": draft.draft.revision, "standing": draft.standing }).to_string();
    let own = json!({ "draft": draft, "saved": saved, "classmates": classmates, "handout": super::handout(call)? });
    page(call, "workbench.html", own)
}

pub(crate) fn versions(call: &Call) -> Result<Reply> {
    let (team, draft) = (call.member()?.team, drafts::shown(call)?);
    let own = call.lab.store.read(|db| {
        let brief = |draft: Draft| json!({ "id": draft.revision, "author": draft.author, "time": clock::rfc_3339(draft.time), "lines": draft.text.lines().count() });
        Ok(json!({
            "draft": draft,
            "history": History::of(db, team)?,
            "set_aside": Vec::from_iter(db.drafts_set_aside(team)?.into_iter().map(brief)),
            "members": Vec::from_iter(db.members_of(team)?.into_iter().map(|member| member.name)),
            "url": call.app.url,
        }))
    })?;
    page(call, "versions.html", own)
}

pub(crate) fn grade(call: &Call) -> Result<Reply> {
    let grade = call.lab.store.read(|db| results::own_grade(&call.lab, db, call.member()?))?;
    page(call, "grade.html", json!({ "grade": grade }))
}

/// A match of the bot that was graded, on the public seed.
pub(crate) fn watch(call: &Call) -> Result<Reply> {
    let (member, lab) = (call.member()?, &call.lab);
    let grade = lab.store.read(|db| results::own_grade(lab, db, member))?;
    let (bot, number) = grade
        .bot
        .zip(grade.shown.match_to_watch)
        .ok_or_else(|| refusal!(NOT_FOUND, "no bot of yours played in the grading"))?;
    let file = lab.store.read(|db| db.version(bot.team, bot.version.into()))?.file;
    let replay = lab.play_file(member.team, file, move |lab, own| {
        Ok(lab.core.record_task((own, &bot.name), &Seed::new(PRACTICE_SEED), 0, number)?)
    })?;
    Ok(Reply::self_contained(report::viewer(&replay)?))
}

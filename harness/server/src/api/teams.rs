//! Teams: their names, extensions, and what the instructor sees of them.

use serde::Deserialize;
use serde_json::{Value, json};
use tank_core::bots::builtins_named;
use tank_core::submissions::TeamName;

use super::placing;
use crate::app::App;
use crate::clock;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Team, TeamId, Version};

pub(super) fn is_free_in_public(
    db: &Db<'_>,
    name: &TeamName,
    team: Option<TeamId>,
) -> Result<bool> {
    let holder = db.team_shown_as(name)?.map(|it| it.id);
    Ok(builtins_named(&name.key()).next().is_none() && (holder.is_none() || holder == team))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    name: Option<String>,
    public_name: Option<String>,
    /// In the deadline's time zone. Empty text ends it.
    extension: Option<String>,
}

fn apply(app: &App, team: TeamId, change: Change) -> Result<Reply> {
    let team = app.store.write(|db| {
        let (held, settings) = (db.team(team)?, db.settings()?);
        if let Some(name) = change.name.map(|name| placing::usable(&name)) {
            if db.team_named(&name)?.is_some_and(|other| other.id != team) {
                return Err(refusal!(CONFLICT, "another team is called {}; choose another name", name.name()));
            }
            db.rename_team(team, &name)?;
            placing::rename_shared(db)?;
        }
        if let Some(name) = change.public_name.map(|name| TeamName::new(name.trim())).transpose()? {
            if !is_free_in_public(db, &name, Some(held.id))? {
                return Err(refusal!(CONFLICT, "{} is taken; choose another name", name.name()));
            }
            db.set_public_name(team, &name)?;
        }
        if let Some(until) = change.extension.map(|text| clock::deadline(&text, &settings.zone)).transpose()? {
            if until.is_some_and(|until| settings.deadline.is_none_or(|deadline| until <= deadline)) {
                return Err(invalid!("an extension must end after the deadline; set that first, or choose a later time"));
            }
            db.set_extension(team, until)?;
        }
        db.team(team)
    })?;
    app.ladder.note_change();
    Reply::json(
        json!({ "name": team.name, "public_name": team.public_name, "extension": team.extension.map(clock::rfc_3339) }),
    )
}

pub(crate) fn rename_own(call: &Call) -> Result<Reply> {
    let change: Change = call.json()?;
    if change.extension.is_some() {
        return Err(refusal!(FORBIDDEN, "only the instructor gives extensions"));
    }
    if change.name.is_some() {
        return Err(refusal!(FORBIDDEN, "only the instructor sets that name; send public_name"));
    }
    apply(&call.app, call.member()?.team, change)
}

pub(crate) fn change(call: &Call) -> Result<Reply> {
    apply(&call.app, call.number("team")?, call.json()?)
}

/// Each team with its members, and its latest and counting versions.
pub(crate) fn summaries(db: &Db<'_>) -> Result<Vec<Value>> {
    let summary = |team: Team| {
        let [latest, counting] = [db.latest(team.id)?, db.counting(team.id)?]
            .map(|it| it.as_ref().map(Version::receipt));
        Ok(json!({
            "id": team.id,
            "name": team.name,
            "public_name": team.public_name,
            "extension": team.extension.map(clock::rfc_3339),
            "members": db.members_of(team.id)?,
            "latest": latest,
            "counting": counting,
        }))
    };
    db.teams()?.into_iter().map(summary).collect()
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    Reply::json(json!({ "teams": call.app.store.read(summaries)? }))
}

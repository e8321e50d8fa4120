//! Teams: their names, extensions, and what the instructor sees of them.

use serde::{Deserialize, Serialize};
use tank_core::bots::builtins_named;
use tank_core::submissions::TeamName;

use super::placing;
use crate::app::App;
use crate::clock;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Member, Team, TeamId, Version};

pub(super) fn is_free_in_public(
    db: &Db<'_>,
    name: &TeamName,
    team: Option<TeamId>,
) -> Result<bool> {
    let holder = db.team_shown_as(name)?.map(|holder| holder.id);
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
        if let Some(name) = change.name {
            let name = placing::checked_name(&name)?;
            if db.team_named(&name)?.is_some_and(|other| other.id != team) {
                return Err(refusal!(CONFLICT, "another team is called {name}; choose another name"));
            }
            db.rename_team(team, &name)?;
        }
        if let Some(name) = change.public_name {
            let name = TeamName::new(name.trim())?;
            if !is_free_in_public(db, &name, Some(held.id))? {
                return Err(refusal!(CONFLICT, "{} is taken; choose another name", name.name()));
            }
            db.set_public_name(team, &name)?;
        }
        if let Some(text) = change.extension {
            let until = clock::deadline(&text, &settings.zone)?;
            if until.is_some_and(|until| settings.deadline.is_none_or(|deadline| until <= deadline)) {
                return Err(invalid!("an extension must end after the deadline; set that first, or choose a later time"));
            }
            db.set_extension(team, until)?;
        }
        db.team(team)
    })?;
    app.ladder.note_change();
    #[derive(Serialize)]
    struct Changed {
        name: String,
        public_name: String,
        extension: Option<String>,
    }
    let Team { name, public_name, extension, .. } = team;
    Reply::json(Changed { name, public_name, extension: extension.map(clock::rfc_3339) })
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

#[derive(Serialize)]
pub(crate) struct TeamSummary {
    #[serde(flatten)]
    pub team: Team,
    pub members: Vec<Member>,
    latest: Option<Version>,
    pub counting: Option<Version>,
}

pub(crate) fn summaries(db: &Db<'_>) -> Result<Vec<TeamSummary>> {
    let summary = |team: Team| {
        let (latest, counting) = (db.latest(team.id)?, db.counting(team.id)?);
        Ok(TeamSummary { members: db.members_of(team.id)?, latest, counting, team })
    };
    db.teams()?.into_iter().map(summary).collect()
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Teams {
        teams: Vec<TeamSummary>,
    }
    Reply::json(Teams { teams: call.app.store.read(summaries)? })
}

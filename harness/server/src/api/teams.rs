//! Teams: their names, extensions, and what the instructor sees of them.

use serde::{Deserialize, Serialize};
use tank_core::bots::builtins_named;
use tank_core::submissions::TeamName;

use super::placing;
use crate::clock;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Member, Role, Team, TeamId, Version};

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

fn apply(call: &Call, team: TeamId, change: Change) -> Result<Reply> {
    let (team, done) = call.lab.store.write(|db| {
        let (held, zone, mut done) = (db.student_team(team)?, db.settings()?.zone, Vec::new());
        let own = &held.name;
        if let Some(name) = change.name.as_deref().map(placing::checked_name).transpose()?.filter(|name| name != own) {
            if db.team_named(&name)?.is_some_and(|other| other.id != team) {
                return Err(refusal!(CONFLICT, "another team is called {name}; choose another name"));
            }
            db.rename_team(team, &name)?;
            done.push(format!("renamed the team {own} to {name}"));
        }
        if let Some(name) = change.public_name.filter(|name| *name != held.public_name) {
            let name = TeamName::new(name.trim())?;
            if !is_free_in_public(db, &name, Some(held.id))? {
                return Err(refusal!(CONFLICT, "{} is taken; choose another name", name.name()));
            }
            db.set_public_name(team, &name)?;
            done.push(format!("changed the public name of the team {own} from {} to {}", held.public_name, name.name()));
        }
        let until = change.extension.map(|text| clock::deadline(&text, &zone)).transpose()?;
        if let Some(until) = until.filter(|&until| until != held.extension) {
            let deadline = db.deadline_of(team)?;
            if until.is_some_and(|until| deadline.is_none_or(|deadline| until <= deadline)) {
                return Err(invalid!("an extension must end after the deadline; set that first, or choose a later time"));
            }
            db.set_extension(team, until)?;
            let [old, new] = [held.extension, until].map(|time| clock::in_words(time, &zone));
            done.push(format!("changed the extension of the team {own} from {old} to {new}"));
        }
        done.iter().try_for_each(|text| db.log(&call.author()?, Some(team), text))?;
        Ok((db.team(team)?, done))
    })?;
    call.lab.note_change();
    let message = if done.is_empty() {
        "Nothing had to change.".into()
    } else {
        format!("You {}.", done.join(", and "))
    };
    #[derive(Serialize)]
    struct Changed {
        name: String,
        public_name: String,
        extension: Option<String>,
        message: String,
    }
    let Team { name, public_name, extension, .. } = team;
    Reply::json(Changed { name, public_name, extension: extension.map(clock::rfc_3339), message })
}

pub(crate) fn rename_own(call: &Call) -> Result<Reply> {
    let change: Change = call.json()?;
    if change.extension.is_some() {
        return Err(refusal!(FORBIDDEN, "only the instructor gives extensions"));
    }
    if change.name.is_some() {
        return Err(refusal!(FORBIDDEN, "only the instructor sets that name; send public_name"));
    }
    apply(call, call.member()?.team, change)
}

pub(crate) fn change(call: &Call) -> Result<Reply> {
    let change: Change = call.json()?;
    if call.member()?.role < Role::Instructor
        && (change.name.is_some() || change.public_name.is_some())
    {
        return Err(refusal!(
            FORBIDDEN,
            "an assistant gives extensions, and only an instructor changes a team's names"
        ));
    }
    apply(call, call.number("team")?, change)
}

#[derive(Serialize)]
pub(crate) struct TeamSummary {
    #[serde(flatten)]
    pub team: Team,
    pub members: Vec<Member>,
    pub latest: Option<Version>,
    pub counting: Option<Version>,
}

pub(crate) fn summaries(db: &Db<'_>) -> Result<Vec<TeamSummary>> {
    let (mut members, mut latest, mut counting) =
        (db.students_by_team()?, db.all_latest()?, db.all_counting()?);
    let summary = |team: Team| TeamSummary {
        members: members.remove(&team.id).unwrap_or_default(),
        latest: latest.remove(&team.id),
        counting: counting.remove(&team.id),
        team,
    };
    Ok(db.teams()?.into_iter().map(summary).collect())
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Teams {
        teams: Vec<TeamSummary>,
    }
    Reply::json(Teams { teams: call.lab.store.read(summaries)? })
}

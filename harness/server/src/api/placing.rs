//! Which team a person is put in, and what it is called.
//!
//! Grading reads a word that finds a student as that student. So a team has such a name only while
//! it is theirs alone.

use tank_core::lab::roster::{self, Finder, Student};
use tank_core::submissions::TeamName;
use tank_core::text::single_spaced;
use tank_core::tournament::made_up_name;

use super::teams::is_free_in_public;
use crate::error::Result;
use crate::store::{Db, Member, Team};
use crate::tokens;

pub(super) fn finder(members: &[Member]) -> Finder {
    Finder::among(&Vec::from_iter(members.iter().map(Member::student)))
}

pub(super) fn prefixed(name: &str) -> TeamName {
    TeamName::nearest(&format!("team {name}"))
}

/// It names a file in the export, and a team in the export's teams file.
pub(super) fn usable(written: &str) -> TeamName {
    let name = TeamName::nearest(&single_spaced(written));
    if roster::is_read_as_team(name.name()) { name } else { prefixed(name.name()) }
}

fn unused(db: &Db<'_>, wanted: &TeamName) -> Result<TeamName> {
    let mut name = wanted.clone();
    for number in 2.. {
        if db.team_named(&name)?.is_none() {
            break;
        }
        name = usable(&format!("{number} {}", wanted.name()));
    }
    Ok(name)
}

fn made_up(db: &Db<'_>) -> Result<TeamName> {
    loop {
        let name = TeamName::new(&made_up_name(tokens::fresh()?.as_bytes()))?;
        if is_free_in_public(db, &name, None)? {
            return Ok(name);
        }
    }
}

/// Classmates see the same name, unless `is_private` says that it tells who is in it.
pub(super) fn find_or_make(db: &Db<'_>, name: &TeamName, is_private: bool) -> Result<Team> {
    if let Some(team) = db.team_named(name)? {
        return Ok(team);
    }
    let is_shown = !is_private && is_free_in_public(db, name, None)?;
    db.add_team(name, &if is_shown { name.clone() } else { made_up(db)? })
}

/// It is named by the student's key, so that `harness grade` finds them in a gradebook.
pub(super) fn make_for_one(db: &Db<'_>, student: &Student) -> Result<Team> {
    find_or_make(db, &unused(db, &usable(&student.key))?, true)
}

/// The same, but one who comes back has their work again. Only the instructor can vouch for that.
pub(super) fn own_team(db: &Db<'_>, student: &Student) -> Result<Team> {
    match db.team_named(&usable(&student.key))? {
        Some(team) if db.members_of(team.id)?.is_empty() => Ok(team),
        _ => make_for_one(db, student),
    }
}

/// To be called after any change of who is in which team.
pub(super) fn rename_shared(db: &Db<'_>) -> Result<()> {
    let members = db.members()?;
    let finder = finder(&members);
    for team in db.active_teams()? {
        let named = Vec::from_iter(finder.find(&team.name).into_iter().map(|at| members[at].id));
        if !named.is_empty() && db.members_of(team.id)?.iter().any(|it| !named.contains(&it.id)) {
            db.rename_team(team.id, &unused(db, &prefixed(&team.name))?)?;
        }
    }
    Ok(())
}

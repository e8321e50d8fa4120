//! Which team a person is put in, and what it is called.

use tank_core::class::Person;
use tank_core::submissions::TeamName;
use tank_core::text::{folded, printable, single_spaced};
use tank_core::tournament::made_up_name;

use super::teams::is_free_in_public;
use crate::error::{Result, invalid, refusal};
use crate::store::{Db, Member, Team, key_of};
use crate::tokens;

pub(super) const MAX_NAME_CHARS: usize = 200;

pub(super) fn checked_name(written: &str) -> Result<String> {
    let name = printable(&single_spaced(written)).into_owned();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(invalid!(
            "a name must have 1 to {MAX_NAME_CHARS} characters, and {name:.40?} does not"
        ));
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

/// A team's name may tell who is in it, so classmates see a made-up one until somebody chooses another.
pub(super) fn find_or_make(db: &Db<'_>, name: &str) -> Result<Team> {
    db.team_named(name)?.map_or_else(|| db.add_team(name, &made_up(db)?), Ok)
}

/// One who works alone has no team's name to show, so their key stands in for one.
fn free_label(db: &Db<'_>, key: &str) -> Result<String> {
    let mut labels = [key.into(), format!("{key} (alone)")]
        .into_iter()
        .chain((2..).map(|number| format!("{key} (alone {number})")));
    labels
        .find_map(|label| {
            db.team_named(&label).map(|team| team.is_none().then_some(label)).transpose()
        })
        .expect("numbers never end")
}

fn make_for_one(db: &Db<'_>, person: &Person) -> Result<Team> {
    db.add_team(&free_label(db, key_of(person))?, &made_up(db)?)
}

/// The same, but one who comes back has their work again. Only the instructor can vouch for that.
pub(super) fn own_team(db: &Db<'_>, person: &Person) -> Result<Team> {
    db.former_team(key_of(person))?.map_or_else(|| make_for_one(db, person), Ok)
}

/// Where a new student goes.
#[derive(Clone, Copy)]
pub(super) enum Placing<'a> {
    In(&'a Team),
    /// With their own work, if they were here before.
    Alone,
    /// Alone, for one whom nobody has vouched for.
    NewTeam,
}

/// In every lab. Elsewhere they join a team only if it has the same name and people, and no work yet.
pub(super) fn place_everywhere(
    db: &Db<'_>,
    member: i64,
    person: &Person,
    placing: Placing<'_>,
) -> Result<()> {
    for lab in db.labs()? {
        let there = &db.of_lab(lab.id);
        let is_same = |own: &Team, wanted: &Team| -> Result<bool> {
            let teams_here =
                there.members_of(own.id)?.into_iter().map(|other| Ok(db.member(other.id)?.team));
            Ok(!there.has_work(own.id)?
                && teams_here.collect::<Result<Vec<_>>>()?.iter().all(|&team| team == wanted.id))
        };
        let team = match placing {
            Placing::In(team) if lab.id == db.lab() => team.clone(),
            Placing::In(wanted) => match find_or_make(there, &wanted.name)? {
                own if is_same(&own, wanted)? => own,
                _ => own_team(there, person)?,
            },
            Placing::Alone => own_team(there, person)?,
            Placing::NewTeam => make_for_one(there, person)?,
        };
        there.place(member, team.id)?;
    }
    Ok(())
}

/// For a teams file. Its team 3 is not the student whose id is 3, unless it lists them.
pub(super) fn listed_team(db: &Db<'_>, name: &str, people: &[&Person]) -> Result<Team> {
    if let Some(team) = db.team_named(name)? {
        let keys = Vec::from_iter(db.members_of(team.id)?.into_iter().map(|member| member.key));
        let keys = if keys.is_empty() { db.former_members(team.id)? } else { keys };
        if let [key] = &keys[..]
            && folded(key) == folded(name)
            && people.iter().all(|person| key_of(person) != key)
        {
            db.rename_team(team.id, &free_label(db, key)?)?;
        }
    }
    find_or_make(db, name)
}

/// The work of one who is alone goes with them. Where it cannot, they are moved only with `leaves_work`.
pub(super) fn move_member(
    db: &Db<'_>,
    member: &Member,
    team: &Team,
    leaves_work: bool,
) -> Result<()> {
    let (name, other) = (&member.name, &team.name);
    if member.team != team.id && db.members_of(member.team)?.len() == 1 && !leaves_work {
        if db.team(member.team)?.extension > team.extension {
            return Err(refusal!(
                CONFLICT,
                "{name} has an extension that {other} lacks; first end it, or give it to that team too"
            ));
        }
        if db.latest(member.team)?.and(db.latest(team.id)?).is_some() {
            return Err(refusal!(
                CONFLICT,
                "{name} and {other} have both handed in, so {name}'s versions cannot go with them; to grade them on the work of {other}, move them and say that they leave their work (leave_work)"
            ));
        }
        db.move_versions(member.team, team.id)?;
        db.move_drafts(member.team, team.id)?;
    }
    db.move_member(member, team.id)
}

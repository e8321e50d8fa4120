//! Adding, changing and removing one person.

use serde::Deserialize;
use tank_core::class::Person;
use tank_core::import::roster;
use tank_core::text::folded;

use super::links::{self, Link};
use super::placing::{self, Placing, checked_name};
use crate::app::App;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::store::{Author, Db, Member, OWNER, Role, Team, TeamId, key_of};

fn add_member(app: &App, db: &Db<'_>, person: &Person, role: Role) -> Result<i64> {
    checked_name(&person.name).and(checked_name(key_of(person)))?;
    let (hash, salt) = links::fresh(app)?;
    db.add_member(person, role, (&hash, &salt))
}

/// A student comes with their section.
pub(super) fn enrol(
    app: &App,
    db: &Db<'_>,
    author: &Author,
    (person, section): (&Person, &str),
    placing: Placing<'_>,
) -> Result<Link> {
    let id = add_member(app, db, person, Role::Student)?;
    db.set_section(id, section)?;
    placing::place_everywhere(db, id, person, placing)?;
    let (member, section) = (
        db.member(id)?,
        if section.is_empty() { String::new() } else { format!(", in the section {section:?}") },
    );
    db.log(author, Some(member.team), &format!("added {} to the course{section}", member.label()))?;
    links::link_of(app, db, id)
}

/// A student works alone. Gives their number.
pub(crate) fn admit(
    app: &App,
    db: &Db<'_>,
    author: &Author,
    person: &Person,
    role: Role,
) -> Result<i64> {
    if role == Role::Student {
        return Ok(enrol(app, db, author, (person, ""), Placing::Alone)?.id);
    }
    let id = add_member(app, db, person, role)?;
    db.log_for_course(author, &format!("added {} as an {}", db.member(id)?.label(), role.word()))
        .map(|()| id)
}

/// An error if somebody other than the member `except` may be this person.
pub(super) fn new_person(
    db: &Db<'_>,
    name: &str,
    key: &str,
    except: Option<i64>,
) -> Result<Person> {
    if !name.contains(char::is_alphanumeric) {
        return Err(invalid!("give a name"));
    }
    let key = checked_name(if key.trim().is_empty() { name } else { key })?;
    let person =
        Person { name: checked_name(name)?, aliases: vec![key.clone()], ..Person::default() };
    let everyone = [db.students()?, db.staff()?].concat();
    let others = everyone.iter().filter(|other| Some(other.id) != except && other.id != OWNER);
    if roster::is_among(&person, &Vec::from_iter(others.map(Member::person))) {
        return Err(refusal!(
            CONFLICT,
            "{key} is in the class already; the instructor can give them a new link, and a namesake can add an initial"
        ));
    }
    Ok(person)
}

/// As the class already spells it, among `known`. Empty text is none.
pub(super) fn section_named(known: &[String], written: &str) -> Result<String> {
    if written.trim().is_empty() {
        return Ok(String::new());
    }
    let written = checked_name(written)?;
    Ok(known.iter().find(|own| folded(own) == folded(&written)).cloned().unwrap_or(written))
}

/// It can change their deadline, so it is logged. Gives what was done.
pub(super) fn set_section(
    db: &Db<'_>,
    author: &Author,
    member: &Member,
    section: &str,
) -> Result<Option<String>> {
    if member.section == section {
        return Ok(None);
    }
    let [old, new] =
        [&member.section, section].map(|own| if own.is_empty() { "none" } else { own });
    let text = format!("changed the section of {} from {old} to {new}", member.label());
    db.set_section(member.id, section)?;
    db.log(author, Some(member.team), &text).map(|()| Some(text))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    name: Option<String>,
    /// An id, a login or an address, by which the gradebook knows them.
    key: Option<String>,
    role: Option<Role>,
    section: Option<String>,
    /// A name that no team has makes a new one. Empty text is a team of their own.
    team: Option<String>,
    team_id: Option<TeamId>,
    #[serde(default)]
    leave_work: bool,
}

impl Change {
    /// `None` if they are to work alone.
    fn team(&self, db: &Db<'_>) -> Result<Option<Team>> {
        match (self.team.as_deref().filter(|name| !name.trim().is_empty()), self.team_id) {
            (Some(_), Some(_)) => Err(invalid!("choose a team, or name a new one, but not both")),
            (Some(name), None) => placing::find_or_make(db, &checked_name(name)?).map(Some),
            (None, id) => id.map(|id| db.student_team(id)).transpose(),
        }
    }
}

pub(crate) fn add(call: &Call) -> Result<Reply> {
    let (app, change, author) = (&call.app, call.json::<Change>()?, call.author()?);
    let text = |own: &Option<String>| own.clone().unwrap_or_default();
    let link = call.lab.store.write(|db| {
        let person = new_person(db, &text(&change.name), &text(&change.key), None)?;
        let (section, team) =
            (section_named(&db.sections()?, &text(&change.section))?, change.team(db)?);
        match change.role.unwrap_or_default() {
            Role::Student => enrol(
                app,
                db,
                &author,
                (&person, &section),
                team.as_ref().map_or(Placing::Alone, Placing::In),
            ),
            _ if team.is_some() => Err(invalid!("the staff are in no team; leave that out")),
            role => {
                let id = admit(app, db, &author, &person, role)?;
                db.set_section(id, &section)?;
                links::link_of(app, db, id)
            }
        }
    })?;
    app.note_change();
    links::reply(&[link], Vec::new())
}

/// With no key at all, it gives them a team of their own.
pub(crate) fn change(call: &Call) -> Result<Reply> {
    let (change, author) = (call.json::<Change>()?, call.author()?);
    let done = call.lab.store.write(|db| {
        let (member, Change { name, key, role, section, team, team_id, .. }) = (db.member(call.number("member")?)?, &change);
        let (who, mut done) = (member.label(), Vec::new());
        if let Some(key) = key.as_ref().filter(|key| **key != member.key) {
            db.describe_member(member.id, &new_person(db, &member.name, key, Some(member.id))?)?;
            db.set_self_named(member.id, false)?;
            done.push(format!("changed the id of {who} to {}", db.member(member.id)?.key));
        }
        if let Some(name) = name.as_deref().map(checked_name).transpose()?.filter(|name| *name != member.name) {
            db.rename_member(member.id, &name)?;
            done.push(format!("changed the name of {who} to {name}"));
        }
        if let Some(role) = role.filter(|&role| role != member.role) {
            if member.id == OWNER || role.min(member.role) == Role::Student {
                return Err(refusal!(CONFLICT, "only an assistant and a further instructor can change their role; for a student, remove them and add them again"));
            }
            db.set_role(member.id, role)?;
            done.push(format!("made {who} an {}", role.word()));
        }
        done.iter().try_for_each(|text| db.log_for_course(&author, text))?;
        if let Some(section) = section {
            done.extend(set_section(db, &author, &member, &section_named(&db.sections()?, section)?)?);
        }
        let has_other_keys = name.is_some() || key.is_some() || role.is_some() || section.is_some();
        if team.is_some() || team_id.is_some() || !has_other_keys {
            done.extend(move_member(db, &author, &member, &change)?);
        }
        Ok(done)
    })?;
    call.app.note_change();
    Reply::message(if done.is_empty() {
        "Nothing had to change.".into()
    } else {
        format!("You {}.", done.join(", and "))
    })
}

/// Gives what was done.
fn move_member(
    db: &Db<'_>,
    author: &Author,
    member: &Member,
    change: &Change,
) -> Result<Option<String>> {
    if member.is_staff() {
        return Err(invalid!("the staff are in no team, so {} cannot be moved", member.name));
    }
    let (from, is_alone) = (db.team(member.team)?, db.members_of(member.team)?.len() == 1);
    let to = match change.team(db)? {
        None if is_alone => return Ok(None),
        None => placing::own_team(db, &member.person())?,
        Some(team) if team.id == from.id => return Ok(None),
        Some(team) => team,
    };
    let kind = if db.members_of(to.id)?.is_empty() { ", where they are alone" } else { "" };
    let work = match (db.latest(from.id)?.is_some(), is_alone && !change.leave_work) {
        (false, _) => String::new(),
        (true, true) => "; their versions went with them".into(),
        (true, false) => format!("; the versions stay with {}", from.name),
    };
    let text = format!("moved {} from {} to {}{kind}{work}", member.label(), from.name, to.name);
    placing::move_member(db, member, &to, change.leave_work)?;
    db.log(author, Some(to.id), &text).map(|()| Some(text))
}

pub(crate) fn remove(call: &Call) -> Result<Reply> {
    let text = call.lab.store.write(|db| {
        let member = db.member(call.number("member")?)?;
        if member.id == OWNER {
            return Err(refusal!(
                CONFLICT,
                "the first instructor has instructor.token, and cannot be removed"
            ));
        }
        let text = format!("removed {} from the course", member.label());
        db.remove_member(&member)?;
        db.log(&call.author()?, Some(member.team), &text).map(|()| text)
    })?;
    call.app.note_change();
    Reply::message(format!("You {text}."))
}

//! Who is in the class, and their links.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tank_core::lab::roster::{self, Listed, Student};
use tank_core::text::{printable, spreadsheet_cell};

use super::placing;
use crate::app::App;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::results::Notes;
use crate::store::{Db, Member, Team};
use crate::tokens;

const MAX_NAME_CHARS: usize = 200;

/// It can be told only once, since the token is stored as a hash.
#[derive(Serialize)]
pub(crate) struct Link {
    id: i64,
    name: String,
    email: String,
    team: String,
    public_name: String,
    pub token: String,
    link: String,
}

fn link(app: &App, member: &Member, team: &Team, token: String) -> Link {
    Link {
        id: member.id,
        name: member.name.clone(),
        email: member.student().address().into(),
        team: team.name.clone(),
        public_name: team.public_name.clone(),
        link: app.link(&token),
        token,
    }
}

/// With the same as a sheet for a mail merge.
fn with_sheet(links: &[Link], notes: Vec<String>) -> Result<Reply> {
    // Excel needs the mark to read UTF-8.
    let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}"));
    sheet.write_record(["name", "email", "team", "link"])?;
    for Link { name, email, team, link, .. } in links {
        sheet.write_record([name, email, team, link].map(|cell| spreadsheet_cell(cell)))?;
    }
    sheet.flush()?;
    Reply::json(
        json!({ "members": links, "notes": notes, "sheet": String::from_utf8_lossy(sheet.get_ref()) }),
    )
}

pub(crate) fn enrol(app: &App, db: &Db<'_>, student: &Student, team: &Team) -> Result<Link> {
    let name = &student.name;
    if [name, &student.key].iter().any(|text| text.chars().count() > MAX_NAME_CHARS) {
        return Err(invalid!(
            "the name {name:.40}... is over {MAX_NAME_CHARS} characters; shorten it"
        ));
    }
    let token = tokens::fresh()?;
    Ok(link(app, &db.add_member(team.id, student, &tokens::hash(&token))?, team, token))
}

pub(crate) fn typed_student(name: &str, key: &str) -> Result<Student> {
    let [name, key] = [name, key].map(|text| printable(text.trim()).into_owned());
    if !name.contains(char::is_alphanumeric) {
        return Err(invalid!("give a name"));
    }
    Ok(Student { key: if key.is_empty() { name.clone() } else { key }, name, aliases: Vec::new() })
}

pub(crate) fn check_is_new(db: &Db<'_>, student: &Student) -> Result<()> {
    if !placing::finder(&db.members()?).find(&student.key).is_empty() {
        let key = &student.key;
        return Err(refusal!(
            CONFLICT,
            "{key} is in the class already; the instructor can give them a new link, and a namesake can add an initial"
        ));
    }
    Ok(())
}

/// The whole file is taken, or none of it.
pub(crate) fn import(call: &Call) -> Result<Reply> {
    let (app, scratch, notes) = (&call.app, call.app.folder.scratch()?, Notes::default());
    let path = scratch.path().join("roster");
    fs_err::write(&path, &call.body)?;
    let links = app.store.write(|db| {
        let members = db.members()?;
        let listed =
            roster::read(&path, &Vec::from_iter(members.iter().map(Member::student)), &notes)?;
        let (mut links, mut spellings) = (Vec::new(), HashMap::new());
        let finder = placing::finder(&members);
        for Listed { student, known, team } in &listed {
            let named = |team: &String| -> Result<Team> {
                let listed = || listed.iter().filter(|it| it.team.as_ref() == Some(team));
                let name = placing::usable(team);
                // Team 3 is not the team of the student whose id is 3, unless they are in it.
                let found = finder.find(name.name());
                let is_theirs = listed().any(|it| it.known.is_some_and(|at| found.contains(&at)));
                let is_kept = found.is_empty() || (is_theirs && db.team_named(&name)?.is_some());
                let name = if is_kept { name } else { placing::prefixed(name.name()) };
                placing::find_or_make(db, &name, listed().any(|it| it.student.is_named_in(team)))
            };
            if let Some(team) = team
                && let Some(other) = spellings
                    .insert(placing::usable(team).key(), team)
                    .filter(|other| *other != team)
            {
                return Err(invalid!(
                    "the teams {other:?} and {team:?} would have one file name; rename one"
                ));
            }
            let team = team.as_ref().map(named).transpose()?;
            match (known.map(|place| &members[place]), team) {
                (None, Some(team)) => links.push(enrol(app, db, student, &team)?),
                (None, None) => {
                    links.push(enrol(app, db, student, &placing::own_team(db, student)?)?)
                }
                (Some(member), None) => db.describe_member(member.id, student)?,
                (Some(member), Some(team)) if member.team == team.id => {}
                (Some(member), Some(team)) if db.has_work(member.team)? => {
                    let own = db.team(member.team)?.name;
                    notes.add(format!(
                        "{} stays in {own}, which has begun its work; move them to {} yourself.",
                        member.name, team.name
                    ));
                    db.remove_if_unused(team.id)?;
                }
                (Some(member), Some(team)) if db.team(member.team)?.extension > team.extension => {
                    notes.add(format!(
                        "{} stays in their team, which has an extension; move them to {} yourself.",
                        member.name, team.name
                    ));
                    db.remove_if_unused(team.id)?;
                }
                (Some(member), Some(team)) => {
                    db.move_member(member, team.id)?;
                    notes.add(format!(
                        "{} is now in {}, and keeps their link.",
                        member.name, team.name
                    ));
                }
            }
        }
        placing::rename_shared(db).map(|()| links)
    })?;
    app.ladder.note_change();
    with_sheet(&links, notes.take())
}

#[derive(Deserialize)]
struct Placing {
    #[serde(default)]
    name: String,
    /// An id, a login or an address, by which the gradebook knows them.
    #[serde(default)]
    key: String,
    /// Without one, a team of their own.
    #[serde(default)]
    team: String,
}

fn team_for(db: &Db<'_>, student: &Student, written: &str) -> Result<Team> {
    if written.trim().is_empty() {
        return placing::own_team(db, student);
    }
    let name = placing::usable(written);
    let is_students = !placing::finder(&db.members()?).find(name.name()).is_empty();
    let is_renamed = is_students && db.team_named(&name)?.is_none();
    let name = if is_renamed { placing::prefixed(name.name()) } else { name };
    placing::find_or_make(db, &name, is_students || student.is_named_in(written))
}

pub(crate) fn add(call: &Call) -> Result<Reply> {
    let Placing { name, key, team } = call.json()?;
    let student = typed_student(&name, &key)?;
    let link = call.app.store.write(|db| {
        check_is_new(db, &student)?;
        let link = enrol(&call.app, db, &student, &team_for(db, &student, &team)?)?;
        placing::rename_shared(db).map(|()| link)
    })?;
    call.app.ladder.note_change();
    with_sheet(&[link], Vec::new())
}

/// The versions stay with the old team.
pub(crate) fn move_member(call: &Call) -> Result<Reply> {
    let Placing { team, .. } = call.json()?;
    call.app.store.write(|db| {
        let member = db.member(call.number("member")?)?;
        let is_alone = db.members_of(member.team)?.len() == 1;
        if is_alone && team.trim().is_empty() {
            return Ok(());
        }
        let team = team_for(db, &member.student(), &team)?;
        if is_alone && db.team(member.team)?.extension > team.extension {
            let (name, team) = (&member.name, &team.name);
            return Err(refusal!(CONFLICT, "{name} has an extension that {team} lacks; first end it, or give it to that team too"));
        }
        db.move_member(&member, team.id)?;
        placing::rename_shared(db)
    })?;
    call.app.ladder.note_change();
    Reply::done()
}

pub(crate) fn remove(call: &Call) -> Result<Reply> {
    call.app.store.write(|db| db.remove_member(&db.member(call.number("member")?)?))?;
    call.app.ladder.note_change();
    Reply::done()
}

fn replace_links(app: &App, choose: impl FnOnce(&Db<'_>) -> Result<Vec<Member>>) -> Result<Reply> {
    let links = app.store.write(|db| {
        let replace = |member: Member| {
            let token = tokens::fresh()?;
            db.replace_token(member.id, &tokens::hash(&token))?;
            Ok(link(app, &member, &db.team(member.team)?, token))
        };
        choose(db)?.into_iter().map(replace).collect::<Result<Vec<_>>>()
    })?;
    with_sheet(&links, Vec::new())
}

pub(crate) fn replace_link(call: &Call) -> Result<Reply> {
    replace_links(&call.app, |db| Ok(vec![db.member(call.number("member")?)?]))
}

/// For a sheet that was lost before it was sent.
pub(crate) fn replace_unused_links(call: &Call) -> Result<Reply> {
    replace_links(&call.app, |db| Ok(db.members()?.into_iter().filter(|it| !it.has_come).collect()))
}

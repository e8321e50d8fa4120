//! Who is in the class, and their links.

use serde::{Deserialize, Serialize};
use tank_core::class::Person;
use tank_core::import::roster::{self, Listed};
use tank_core::sheet::{self, SheetFile};
use tank_core::text::spreadsheet_cell;

use super::placing::{self, checked_name};
use crate::app::App;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::results::Notes;
use crate::store::{Db, Member, Team, key_of};
use crate::tokens;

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
        email: member.person().address().unwrap_or_default().into(),
        team: team.name.clone(),
        public_name: team.public_name.clone(),
        link: app.link(&token),
        token,
    }
}

/// With the same as a sheet for a mail merge.
fn with_sheet(links: &[Link], notes: Vec<String>) -> Result<Reply> {
    #[derive(Serialize)]
    struct Links<'a> {
        members: &'a [Link],
        notes: Vec<String>,
        sheet: String,
    }
    let row = |Link { name, email, team, link, .. }: &Link| {
        [name, email, team, link].map(|cell| spreadsheet_cell(cell))
    };
    let sheet = sheet::write(&["name", "email", "team", "link"], links.iter().map(row))?;
    Reply::json(Links { members: links, notes, sheet: String::from_utf8_lossy(&sheet).into() })
}

pub(crate) fn enrol(app: &App, db: &Db<'_>, person: &Person, team: &Team) -> Result<Link> {
    checked_name(&person.name).and(checked_name(key_of(person)))?;
    let token = tokens::fresh()?;
    Ok(link(app, &db.add_member(team.id, person, &tokens::hash(&token))?, team, token))
}

fn people(db: &Db<'_>) -> Result<Vec<Person>> {
    Ok(db.members()?.iter().map(Member::person).collect())
}

/// An error if somebody other than the member `except` may be this person.
pub(crate) fn new_person(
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
    let mut others = people(db)?;
    others.retain(|other| Some(other.id) != except);
    if roster::is_among(&person, &others) {
        return Err(refusal!(
            CONFLICT,
            "{key} is in the class already; the instructor can give them a new link, and a namesake can add an initial"
        ));
    }
    Ok(person)
}

/// The whole file is taken, or none of it. It is read first, so that no upload waits for that.
pub(crate) fn import(call: &Call) -> Result<Reply> {
    let (app, notes) = (&call.app, Notes::default());
    let known = app.store.read(people)?;
    let listed = roster::read(
        &SheetFile::uploaded("that was uploaded", call.body.to_vec()),
        &known,
        &notes,
    )?;
    let links = app.store.write(|db| {
        if people(db)? != known {
            return Err(refusal!(
                CONFLICT,
                "the class changed while this file was read; send it again"
            ));
        }
        let mut links = Vec::new();
        for rows in listed.chunk_by(|a, b| a.team == b.team) {
            links.extend(match &rows[0].team {
                None => add_from_gradebook(app, db, rows)?,
                Some(name) => add_team(app, db, &checked_name(name)?, rows, &notes)?,
            });
        }
        Ok(links)
    })?;
    app.ladder.note_change();
    with_sheet(&links, notes.take())
}

fn add_from_gradebook(app: &App, db: &Db<'_>, rows: &[Listed]) -> Result<Vec<Link>> {
    let mut links = Vec::new();
    for Listed { person, is_new, .. } in rows {
        if *is_new {
            links.push(enrol(app, db, person, &placing::own_team(db, person)?)?);
            continue;
        }
        let mut aliases = person.aliases.clone();
        aliases.extend(
            db.member(person.id)?
                .person()
                .aliases
                .into_iter()
                .filter(|old| !person.aliases.contains(old)),
        );
        db.describe_member(person.id, &Person { aliases, ..person.clone() })?;
    }
    Ok(links)
}

/// A file puts nobody into a team that has work, or takes them from one: another section may have
/// a team of the same name.
fn add_team(
    app: &App,
    db: &Db<'_>,
    name: &str,
    rows: &[Listed],
    notes: &Notes,
) -> Result<Vec<Link>> {
    let people = Vec::from_iter(rows.iter().map(|row| &row.person));
    let team = placing::listed_team(db, name, &people)?;
    let (has_work, former, mut links) =
        (db.has_work(team.id)?, db.former_members(team.id)?, Vec::new());
    for Listed { person, is_new, .. } in rows {
        let (who, may_join) =
            (&person.name, !has_work || former.iter().any(|key| key == key_of(person)));
        let own = (!is_new).then(|| db.member(person.id)).transpose()?;
        let own = own.map(|member| db.team(member.team).map(|team| (member, team))).transpose()?;
        notes.add(match own {
            Some((_, own)) if own.id == team.id => continue,
            None if may_join => {
                links.push(enrol(app, db, person, &team)?);
                continue;
            }
            None => {
                links.push(enrol(app, db, person, &placing::own_team(db, person)?)?);
                format!("{who} works alone for now, since {name} has begun its work; if that is their team, move them to it yourself.")
            }
            Some((_, own)) if db.has_work(own.id)? => format!("{who} stays in {}, which has begun its work; move them to {name} yourself.", own.name),
            Some((_, own)) if own.extension > team.extension => format!("{who} stays in their team, which has an extension; move them to {name} yourself."),
            Some(_) if !may_join => format!("{who} stays in their team, since {name} has begun its work; if that is their team, move them to it yourself."),
            Some((member, _)) => {
                db.move_member(&member, team.id)?;
                format!("{who} is now in {name}, and keeps their link.")
            }
        });
    }
    db.remove_if_unused(team.id).map(|()| links)
}

#[derive(Deserialize)]
struct Placing {
    #[serde(default)]
    name: String,
    /// An id, a login or an address, by which the gradebook knows them.
    key: Option<String>,
    /// Without one, a team of their own.
    team: Option<String>,
    #[serde(default)]
    leave_work: bool,
}

fn team_for(db: &Db<'_>, person: &Person, written: &str) -> Result<Team> {
    if written.trim().is_empty() {
        return placing::own_team(db, person);
    }
    placing::find_or_make(db, &checked_name(written)?)
}

pub(crate) fn add(call: &Call) -> Result<Reply> {
    let Placing { name, key, team, .. } = call.json()?;
    let link = call.app.store.write(|db| {
        let person = new_person(db, &name, &key.unwrap_or_default(), None)?;
        enrol(&call.app, db, &person, &team_for(db, &person, &team.unwrap_or_default())?)
    })?;
    call.app.ladder.note_change();
    with_sheet(&[link], Vec::new())
}

/// With a key alone, it moves nobody.
pub(crate) fn change_member(call: &Call) -> Result<Reply> {
    let Placing { key, team, leave_work, .. } = call.json()?;
    call.app.store.write(|db| {
        let member = db.member(call.number("member")?)?;
        if let Some(key) = key.as_ref().filter(|key| **key != member.key) {
            db.describe_member(member.id, &new_person(db, &member.name, key, Some(member.id))?)?;
        }
        let (is_wanted, team) = (team.is_some() || key.is_none(), team.unwrap_or_default());
        if !is_wanted || (team.trim().is_empty() && db.members_of(member.team)?.len() == 1) {
            return Ok(());
        }
        placing::move_member(db, &member, &team_for(db, &member.person(), &team)?, leave_work)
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
            db.replace_token(&member, &tokens::hash(&token))?;
            Ok(link(app, &member, &db.team(member.team)?, token))
        };
        choose(db)?.into_iter().map(replace).collect::<Result<Vec<_>>>()
    })?;
    with_sheet(&links, Vec::new())
}

/// It also ends their password, so it is the way back for one who has forgotten that.
pub(crate) fn replace_link(call: &Call) -> Result<Reply> {
    replace_links(&call.app, |db| Ok(vec![db.member(call.number("member")?)?]))
}

/// For a sheet that was lost before it was sent.
pub(crate) fn replace_unused_links(call: &Call) -> Result<Reply> {
    replace_links(&call.app, |db| {
        Ok(db.members()?.into_iter().filter(|member| !member.has_signed_in).collect())
    })
}

//! A gradebook or a teams file, as the list of the class.

use tank_core::class::Person;
use tank_core::import::roster::{self, Listed};
use tank_core::sheet::SheetFile;

use super::links::{self, Link};
use super::members;
use super::placing::{self, Placing, checked_name};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::jobs::Notes;
use crate::store::{Db, Member, key_of};

fn people(db: &Db<'_>) -> Result<Vec<Person>> {
    Ok(db.students()?.iter().map(Member::person).collect())
}

/// The whole file is taken, or none of it. It is read first, so that no upload waits for that.
pub(crate) fn import(call: &Call) -> Result<Reply> {
    let (lab, notes) = (&call.lab, Notes::default());
    let known = lab.store.read(people)?;
    let listed = roster::read(
        &SheetFile::uploaded("that was uploaded", call.body.to_vec()),
        &known,
        &notes,
    )?;
    let links = lab.store.write(|db| {
        if people(db)? != known {
            return Err(refusal!(
                CONFLICT,
                "the class changed while this file was read; send it again"
            ));
        }
        let mut links = Vec::new();
        for rows in listed.chunk_by(|a, b| a.team == b.team) {
            links.extend(match &rows[0].team {
                None => add_from_gradebook(call, db, rows, &notes)?,
                Some(name) => add_team(call, db, &checked_name(name)?, rows, &notes)?,
            });
        }
        Ok(links)
    })?;
    call.app.note_change();
    links::reply(&links, notes.take())
}

fn add_from_gradebook(
    call: &Call,
    db: &Db<'_>,
    rows: &[Listed],
    notes: &Notes,
) -> Result<Vec<Link>> {
    let (author, sections, mut links) = (call.author()?, db.sections()?, Vec::new());
    for Listed { person, is_new, section, .. } in rows {
        let section = section
            .as_deref()
            .map(|written| members::section_named(&sections, written))
            .transpose()?;
        if *is_new {
            links.push(members::enrol(
                &call.app,
                db,
                &author,
                (person, &section.unwrap_or_default()),
                Placing::Alone,
            )?);
            continue;
        }
        let held = db.member(person.id)?;
        let moved = section
            .map(|section| members::set_section(db, &author, &held, &section))
            .transpose()?
            .flatten();
        moved
            .filter(|_| !held.section.is_empty())
            .into_iter()
            .for_each(|text| notes.add(format!("This {text}.")));
        let mut aliases = person.aliases.clone();
        aliases
            .extend(held.person().aliases.into_iter().filter(|old| !person.aliases.contains(old)));
        db.describe_member(person.id, &Person { aliases, ..person.clone() })?;
        let [before, after] = [held, db.member(person.id)?].map(|member| member.label());
        if before != after {
            db.log_for_course(&author, &format!("gave a gradebook in which {before} is {after}"))?;
        }
    }
    Ok(links)
}

/// A file puts nobody into a team that has work, or takes them from one: another section may have
/// a team of the same name.
fn add_team(
    call: &Call,
    db: &Db<'_>,
    name: &str,
    rows: &[Listed],
    notes: &Notes,
) -> Result<Vec<Link>> {
    let people = Vec::from_iter(rows.iter().map(|row| &row.person));
    let (team, author) = (placing::listed_team(db, name, &people)?, call.author()?);
    let enrol = |person, placing| members::enrol(&call.app, db, &author, (person, ""), placing);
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
                links.push(enrol(person, Placing::In(&team))?);
                continue;
            }
            None => {
                links.push(enrol(person, Placing::Alone)?);
                format!("{who} works alone for now, since {name} has begun its work; if that is their team, move them to it yourself.")
            }
            Some((_, own)) if db.has_work(own.id)? => format!("{who} stays in {}, which has begun its work; move them to {name} yourself.", own.name),
            Some((_, own)) if own.extension > team.extension => format!("{who} stays in their team, which has an extension; move them to {name} yourself."),
            Some(_) if !may_join => format!("{who} stays in their team, since {name} has begun its work; if that is their team, move them to it yourself."),
            Some((member, own)) => {
                db.move_member(&member, team.id)?;
                db.log(&author, Some(team.id), &format!("moved {} from {} to {name}", member.label(), own.name))?;
                format!("{who} is now in {name}, and keeps their link.")
            }
        });
    }
    db.remove_if_unused(team.id).map(|()| links)
}

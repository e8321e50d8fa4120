//! A lab's gradebook and its overrides. Each is checked when it is uploaded.

use std::collections::HashMap;

use tank_core::class::{Class, Entry, PersonId, SetPoints};
use tank_core::import::{self, lms::Gradebook};
use tank_core::sheet::SheetFile;
use tank_core::text::counted;

use super::decisions;
use crate::class::{GRADEBOOK, OVERRIDES, Rows};
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::jobs::Notes;
use crate::store::{Decision, Member, key_of};

pub(super) fn one_of<'a>(names: &[&'a str], given: Option<&str>) -> Result<&'a str> {
    let found = names.iter().find(|name| Some(**name) == given);
    found.copied().ok_or_else(|| {
        refusal!(NOT_FOUND, "there is no such file; choose from {}", names.join(", "))
    })
}

pub(super) fn uploaded(call: &Call) -> Result<SheetFile> {
    if call.body.is_empty() {
        return Err(invalid!(
            "that file is empty, so nothing was changed; save or export it again"
        ));
    }
    Ok(SheetFile::uploaded("that was uploaded", call.body.to_vec()))
}

/// No body and no file's name removes it.
pub(crate) fn set(call: &Call) -> Result<Reply> {
    match one_of(&[GRADEBOOK, OVERRIDES], call.text("sheet"))? {
        name if call.body.is_empty() && call.text("filename").is_none() => remove(call, name),
        GRADEBOOK => set_gradebook(call),
        _ => add_overrides(call),
    }
}

pub(crate) fn download(call: &Call) -> Result<Reply> {
    let name = one_of(&[GRADEBOOK, OVERRIDES], call.text("sheet"))?;
    let bytes = call
        .lab
        .store
        .read(|db| db.document(name))?
        .ok_or_else(|| refusal!(NOT_FOUND, "no such sheet is stored"))?;
    Ok(Reply::download(
        &format!("{name}.{}", if bytes.starts_with(b"PK") { "xlsx" } else { "csv" }),
        bytes,
    ))
}

fn remove(call: &Call, name: &str) -> Result<Reply> {
    call.lab.store.write(|db| {
        for decision in db.decisions()?.iter().filter(|own| own.is_from_sheet && name == OVERRIDES)
        {
            decisions::remove(call, db, decision.id)?;
        }
        db.has_document(name)?
            .then(|| db.log(&call.author()?, None, &format!("removed the {name}")))
            .transpose()?;
        db.set_document(name, None)
    })?;
    Reply::message(if name == GRADEBOOK {
        "The gradebook is removed."
    } else {
        "All that came from sheets of overrides is withdrawn."
    })
}

fn set_gradebook(call: &Call) -> Result<Reply> {
    let message = describe(&Gradebook::read(&uploaded(call)?)?);
    call.lab.store.write(|db| {
        db.log(&call.author()?, None, "uploaded a gradebook")?;
        db.set_document(GRADEBOOK, Some(&call.body))
    })?;
    Reply::message(message)
}

pub(super) fn describe(book: &Gradebook) -> String {
    format!("The gradebook is stored. It has {}.", book.description())
}

/// Each row becomes a decision about a team or a person, which then follows them through any renaming.
fn add_overrides(call: &Call) -> Result<Reply> {
    let (sheet, notes) = (uploaded(call)?, Notes::default());
    let rows = Rows { overrides: None, decisions: Vec::new(), ..call.lab.store.read(Rows::read)? };
    let (mut class, _) = rows.class(&call.lab, &())?;
    import::decide(&mut class, &sheet, &notes)?;
    let members =
        rows.teams.iter().flat_map(|(_, members, _)| members).map(|own| (own.id, own)).collect();
    let decided = Vec::from_iter(
        class.entries.iter().flat_map(|entry| decisions_of(entry, &class, &rows, &members)),
    );
    let added = call.lab.store.write(|db| {
        let held = db.decisions()?;
        let is_new = |own: &&Decision| {
            let last = held.iter().rfind(|other| {
                (other.team, other.member, &other.key, other.points.is_some())
                    == (own.team, own.member, &own.key, own.points.is_some())
            });
            last.is_none_or(|last| last.words() != own.words())
        };
        decided
            .iter()
            .filter(is_new)
            .map(|own| decisions::add(call, db, own.clone()))
            .collect::<Result<Vec<_>>>()
    })?;
    let said =
        format!("The sheet added {} to the list.", counted(added.len(), "decision", "decisions"));
    Reply::message([vec![said], notes.take()].concat().join(" "))
}

fn decisions_of(
    entry: &Entry,
    class: &Class,
    rows: &Rows,
    members: &HashMap<PersonId, &Member>,
) -> Vec<Decision> {
    let own = rows.teams.iter().find(|(team, ..)| team.id == entry.id);
    let about = |person: Option<PersonId>, reason: &str| {
        let member = person.and_then(|id| members.get(&id));
        Decision {
            team: own.map(|(team, ..)| team.id),
            member: member.map(|member| member.id),
            key: person
                .map(|id| member.map_or(key_of(class.person(id)), |member| &member.key).into()),
            subject: member.map_or(entry.name.clone(), |member| member.label()),
            reason: reason.into(),
            is_from_sheet: true,
            ..Decision::default()
        }
    };
    let only = entry.members.first().copied().filter(|_| entry.members.len() == 1);
    let set = |person, SetPoints { points, reason, .. }: &SetPoints| Decision {
        points: Some(*points),
        ..about(person, reason)
    };
    let mut all = Vec::from_iter(entry.decision.points.iter().map(|points| set(only, points)));
    all.extend(
        entry.decision.member_points.iter().map(|(&person, points)| set(Some(person), points)),
    );
    all.extend(
        entry
            .decision
            .excuse
            .iter()
            .map(|reason| Decision { is_excused: true, ..about(only, reason) }),
    );
    all
}

//! A lab's people, grades and settings.

use std::collections::HashMap;

use serde_json::{Value, json};
use tank_core::grade::Flag;
use tank_core::import::lms::Gradebook;
use tank_core::sheet::SheetFile;
use tank_core::text::{first_few, shell_word};
use tank_games::{Language, Taken};

use super::listing::{Listing, sort_by_name};
use super::page;
use crate::api::{labs, links};
use crate::class::Rows;
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::labs::SHIPPED;
use crate::results::{self, GradeRow, Grading};
use crate::room::Room;
use crate::store::{Member, TeamId};

/// Of the flags, and of the decisions. Each team's page has all its own.
const MAX_LISTED: usize = 100;

pub(crate) fn people(call: &Call) -> Result<Reply> {
    let mut listing = Listing::of(call);
    let own = call.lab.store.read(|db| {
        let (users, mut students) = (db.user_names()?, db.students()?);
        let teams = HashMap::<_, _>::from_iter(db.teams()?.into_iter().map(|team| (team.id, team.name)));
        let waiting = students.iter().filter(|own| !users.contains_key(&own.id));
        let (shown, lost): (Vec<_>, Vec<_>) = waiting.partition(|own| links::can_be_shown(&call.app, own));
        let links = json!({ "shown": shown.len(), "lost": lost.iter().filter(|own| !own.has_signed_in).count() });
        let has_students = !students.is_empty();
        students.retain(|own| listing.has_section(&own.section) && listing.finds([&own.name, &own.key].into_iter().chain(teams.get(&own.team))));
        sort_by_name(&mut students, |own| &own.name);
        let row = |member: Member| json!({ "team": teams.get(&member.team), "user": users.get(&member.id), "member": member });
        Ok(json!({
            "has_students": has_students,
            "students": Vec::from_iter(listing.cut(students).into_iter().map(row)),
            "staff": Vec::from_iter(db.staff()?.into_iter().map(row)),
            "listing": listing,
            "links": links,
            "sections": db.sections()?,
            "code": db.class_code()?,
            "url": call.app.url,
        }))
    })?;
    page(call, "people.html", own)
}

pub(crate) fn joining(call: &Call) -> Result<Reply> {
    let room = call.app.store.read(|db| Room::of(&call.app, db))?;
    let room = room.map(|own| json!({ "qr": own.qr_as_svg(), "code": own.code }));
    page(call, "joining.html", json!({ "room": room, "url": call.app.url }))
}

/// With the teams of its first two names, for a look at them side by side.
pub(super) fn flag_row(flag: &Flag, grading: &Grading, students: &[Member]) -> Value {
    let team_of = |name: &String| -> Option<TeamId> {
        grading.grades.iter().find(|row| row.name == *name)?.team
    };
    // The team of one who works alone is named by their id, which tells a reader little.
    let titles = |names: &[String]| {
        let alone = |name: &String| {
            students.iter().find(|own| own.key == *name && Some(own.team) == team_of(name))
        };
        first_few(&Vec::from_iter(
            names.iter().map(|name| alone(name).map_or(name.clone(), Member::label)),
        ))
    };
    match flag {
        Flag::Copy(own) => json!({
            "names": titles(&own.names),
            "reason": own.reason,
            "others": first_few(&own.others),
            "evidence": own.evidence,
            "teams": Vec::from_iter(own.side_by_side.iter().filter_map(team_of)),
        }),
        Flag::Rules { names, reason } => {
            json!({ "names": titles(names), "reason": reason, "teams": [] })
        }
    }
}

pub(crate) fn grades(call: &Call) -> Result<Reply> {
    let (lab, mut listing) = (&call.lab, Listing::of(call));
    let (mut results, rows, mut decisions, students) = lab.store.read(|db| {
        let rows = Rows::read(db)?;
        Ok((results::state_of(lab, db, &rows)?, rows, db.decisions()?, db.students()?))
    })?;
    let members = HashMap::<_, _>::from_iter(
        rows.teams.iter().map(|(team, members, _)| (Some(team.id), members)),
    );
    let members_of = |row: &GradeRow| {
        Vec::from_iter(members.get(&row.team).into_iter().copied().flatten().map(|own| &own.name))
    };
    let (mut flags, mut flag_count, mut grades) = (Vec::new(), 0, Vec::new());
    if let Some(grading) = results.grading.as_mut().map(|summary| &mut summary.own) {
        flags.extend(
            grading.flags.iter().take(MAX_LISTED).map(|flag| flag_row(flag, grading, &students)),
        );
        (flag_count, grades) =
            (std::mem::take(&mut grading.flags).len(), std::mem::take(&mut grading.grades));
    }
    grades.retain(|row| listing.finds(members_of(row).into_iter().chain([&row.name])));
    sort_by_name(&mut grades, |row| &row.name);
    let grades = listing.cut(grades);
    let book = rows
        .gradebook
        .clone()
        .and_then(|bytes| Gradebook::read(&SheetFile::uploaded("", bytes)).ok());
    let decision_count = decisions.len();
    decisions.reverse();
    decisions.truncate(MAX_LISTED);
    let contest_file = std::path::absolute(call.app.folder.contest_file(lab.id))?;
    let own = json!({
        "results": results,
        "grades": Vec::from_iter(grades.iter().map(|row| json!({ "row": row, "members": members_of(row) }))),
        "listing": listing,
        "flags": flags,
        "flag_count": flag_count,
        "decisions": decisions,
        "decision_count": decision_count,
        "has_old_sheet": rows.overrides.is_some(),
        "columns": book.as_ref().map(Gradebook::grade_columns).unwrap_or_default(),
        "contest_file": shell_word(&contest_file.to_string_lossy()),
    });
    page(call, "grades.html", own)
}

/// As a contest file has it. No value is all.
fn as_key(languages: &[Taken]) -> String {
    if languages.is_empty() { String::new() } else { json!(languages).to_string() }
}

/// Each value of `rules.languages` that the form offers, with its title.
fn language_choices(present: &[Taken]) -> Vec<(String, String)> {
    let mut choices = vec![(String::new(), format!("All, with {} first", Language::default()))];
    for first in Language::ALL {
        let others = Language::ALL.into_iter().filter(|own| *own != first).map(Some).chain([None]);
        let all = Vec::from_iter([Some(first)].into_iter().chain(others).map(Taken));
        choices.extend(
            (first != Language::default())
                .then(|| (as_key(&all), format!("All, with {first} first"))),
        );
        choices.push((as_key(&all[..1]), format!("Only {first}")));
    }
    if choices.iter().all(|own| own.0 != as_key(present)) {
        choices.push((as_key(present), "As the contest file says".into()));
    }
    choices
}

pub(crate) fn settings(call: &Call) -> Result<Reply> {
    let contest = call.lab.core.contest();
    let own = json!({
        "language_choices": language_choices(&contest.rules.languages),
        "chosen_languages": as_key(&contest.rules.languages),
        "settings": labs::whole(call)?,
        "rubric": contest.rubric,
        "late": contest.late,
        "shipped": SHIPPED.map(|(name, _)| name),
    });
    page(call, "settings.html", own)
}

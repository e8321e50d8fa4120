//! What Moodle needs of the files that it is given.

use std::collections::HashMap;

use super::ExtraCredit;
use crate::class::{Class, Person};
use crate::error::Result;
use crate::grade::Feedback;
use crate::import::lms::{EXTRA_CREDIT_TITLE, Gradebook, Student};
use crate::sheet;
use crate::text::spreadsheet_cell;

/// Moodle reads CSV with PHP, for which a backslash escapes a quote. One such cell would make it
/// reject the whole file. It shows HTML's code for a backslash as one. `None` if the cell has none.
pub(super) fn without_backslash(cell: &str) -> Option<String> {
    cell.contains('\\').then(|| cell.replace('\\', "&#92;"))
}

/// Gives each student's feedback the folder under which Moodle takes it from a zip. That has the
/// participant's id or, in a group assignment, the group's, which only its download tells.
pub(super) fn address_feedback<'a>(
    rows: impl Iterator<Item = (&'a Student, &'a Person)>,
    class: &Class,
    feedback: &mut [Feedback],
) {
    let folder = |name: &str, id: &str| {
        let name = Vec::from_iter(
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
        )
        .join(" ");
        format!(
            "{:.40}_{id}_assignsubmission_file",
            if name.is_empty() { "Participant" } else { &name }
        )
    };
    let of_row = |(student, person): (&Student, &Person)| {
        if student.group.is_empty() {
            return Some((person.id, folder(&person.name, &student.id)));
        }
        let entry = class.entries.iter().find(|entry| entry.members.contains(&person.id))?;
        let (_, id) = entry.parts.first().unwrap_or(&entry.name).rsplit_once('_')?;
        sheet::numbers::is_digits(id).then(|| (person.id, folder(&student.group, id)))
    };
    let folders = HashMap::<_, _>::from_iter(rows.filter_map(of_row));
    for own in feedback {
        own.moodle_folder = own.person.and_then(|person| folders.get(&person).cloned());
    }
}

/// Participant ids belong to one assignment, so Moodle's file must go by address.
pub(super) fn why_no_extra_credit_file(book: &Gradebook) -> Option<&'static str> {
    if book.students.iter().any(|student| student.address().is_some()) {
        return None;
    }
    Some(if book.students.iter().all(|student| student.name.is_none()) {
        "under blind marking the worksheet has no addresses, so extra credit cannot be imported until \
        identities are revealed; reveal them, and download the worksheet again"
    } else {
        "the worksheet has no email addresses, so extra credit cannot be imported; have them shown \
        (Moodle's \"Show user identity\"), and download the worksheet again"
    })
}

/// Moodle's import of grades reads no decimal comma.
pub(super) fn extra_credit_file(
    book: &Gradebook,
    extras: &[(&Student, f64)],
) -> Result<ExtraCredit> {
    if let Some(why) = why_no_extra_credit_file(book) {
        return Ok(ExtraCredit::Withheld(why));
    }
    let row = |&(student, extra): &(&Student, f64)| {
        let (id, name) = (format!("Participant {}", student.id), student.name.as_deref());
        [&id, name.unwrap_or_default(), student.address().unwrap_or_default(), &extra.to_string()]
            .map(|cell| spreadsheet_cell(without_backslash(cell).as_deref().unwrap_or(cell)))
    };
    let header = ["Identifier", "Full name", "Email address", EXTRA_CREDIT_TITLE];
    let most = extras.iter().map(|&(_, extra)| extra).fold(0.0, f64::max);
    Ok(ExtraCredit::File { csv: sheet::write(&header, extras.iter().map(row))?, most })
}

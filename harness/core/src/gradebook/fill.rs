//! Writes each student's points into the instructor's gradebook.

use std::collections::{HashMap, HashSet};

use super::filled::{ExtraCredit, Files, FilledGradebook, Remarks};
use crate::class::{Class, Entry, Person};
use crate::contest::hundredths;
use crate::error::{Context, Result, bail, ensure};
use crate::grade::{GradeReport, feedback};
use crate::import::lms::{Columns, EXTRA_CREDIT_TITLE, Gradebook, Student, Target};
use crate::sheet::{self, numbers, title_key};
use crate::text::spreadsheet_cell;

/// It is made before the first match is played, so that a sheet which cannot be filled wastes no time.
pub struct Filler<'a> {
    book: &'a Gradebook,
    target: Target,
    class: &'a Class,
}

impl<'a> Filler<'a> {
    /// `class` was imported with this gradebook.
    pub fn new(
        book: &'a Gradebook,
        columns: &Columns,
        class: &'a Class,
        has_extra_credit: bool,
    ) -> Result<Self> {
        let filler = Filler { book, target: book.target(columns)?, class };
        filler.check(has_extra_credit).with_context(|| book.cannot_fill())?;
        Ok(filler)
    }

    fn check(&self, has_extra_credit: bool) -> Result<()> {
        let Filler { book, target, class } = self;
        let remark = |entry: &Entry| {
            let note = entry.notes.iter().find(|note| note.routine.is_none())?;
            Some(format!(" ({}: {})", entry.name, note.text))
        };
        let cause = class.entries.iter().find_map(remark).unwrap_or_default();
        let is_students = |entry: &Entry| {
            entry.members.iter().any(|&id| class.person(id).is_enrolled && entry.counts_for(id))
        };
        ensure!(
            class.entries.is_empty() || class.entries.iter().any(is_students),
            invalid: "no submission belongs to a student in the gradebook{cause}; give the export of this course and assignment, or name each team's members with " [TeamsFile]
        );
        let system = book.system;
        match why_no_extra_credit_file(book) {
            _ if !has_extra_credit || target.extra_column.is_some() => Ok(()),
            _ if !system.has_worksheet() => bail!(
                invalid: "{system:?} counts no column that an import adds; make one for extra credit there, export again, and give it to " [ExtraColumn]
            ),
            Some(why) if target.column.is_none() => bail!("{why}"),
            _ => Ok(()),
        }
    }

    /// The rows that have a person, in the gradebook's order.
    fn rows(&self) -> impl Iterator<Item = (&'a Student, &'a Person)> {
        let enrolled = self.class.people.iter().filter(|person| person.is_enrolled);
        let by_id = HashMap::<_, _>::from_iter(
            enrolled.filter_map(|person| Some((person.course_id.as_ref()?, person))),
        );
        self.book
            .students
            .iter()
            .filter_map(move |student| Some((student, *by_id.get(&student.id)?)))
    }

    fn submissions_without_student(&self) -> Vec<String> {
        let unmatched = |entry: &'a Entry| {
            let people = entry.members.iter().map(|&id| self.class.person(id));
            let name = |person: &Person| match entry.is_team {
                true => format!("{}'s member {}", entry.name, person.name),
                false => entry.name.clone(),
            };
            let nobodys = entry.members.is_empty().then(|| entry.name.clone());
            people.filter(|person| !person.is_enrolled).map(name).chain(nobodys)
        };
        self.class.entries.iter().filter(|entry| entry.counts()).flat_map(unmatched).collect()
    }

    /// The rubric's total becomes the column's maximum. A student who is excused gets no feedback.
    pub fn fill(&self, report: &mut GradeReport) -> Result<FilledGradebook> {
        let (Filler { book, target, .. }, possible) = (self, report.points_possible);
        let is_let_off = |(student, _): &(&Student, _)| {
            target.column.is_some_and(|at| is_excused(book.cell(student, at)))
        };
        let excused = HashSet::<_>::from_iter(
            self.rows().filter(is_let_off).map(|(_, person)| Some(person.id)),
        );
        report.feedback.retain(|feedback| !excused.contains(&feedback.person));
        let scale = target.maximum.map_or(1.0, |maximum| maximum / possible);
        let (mut remarks, mut missing) = (Remarks::default(), Vec::new());
        let (mut changes, mut extras) = (Vec::new(), Vec::new());
        let feedback =
            HashMap::<_, _>::from_iter(report.feedback.iter().map(|own| (own.person, own)));
        let mut comments = Vec::new();
        for (student, person) in self.rows() {
            let who = || person.to_string();
            let Some((grade, points)) = report.of_person(person.id) else {
                missing.push(who());
                continue;
            };
            if grade.needs_decision && grade.extra_credit.is_some() {
                // The rank is that of one of its bots.
                remarks.undecided.push(format!("{person}: extra credit"));
            } else if let Some(extra) = grade.extra_credit {
                extras.push((student, extra));
                let held = target.extra_column.map_or("", |column| book.cell(student, column));
                remarks.replaced.extend(
                    differs(target, held, extra)
                        .then(|| format!("{person}: extra credit of {held}")),
                );
            }
            let Some(column) = target.column else { continue };
            let held = book.cell(student, column);

            match points {
                _ if is_excused(held) => remarks.excused.push(who()),
                None if grade.needs_decision => remarks.undecided.push(who()),
                None => remarks.not_graded.push(who()),
                Some(points) => {
                    let points = hundredths(points * scale).min(target.maximum.unwrap_or(f64::MAX));
                    remarks.replaced.extend(differs(target, held, points).then(who));
                    remarks.drafts.extend(student.is_draft.then(who));
                    remarks.locked.extend(student.is_locked.then(who));
                    changes.push((student.row, column, as_cell(target, points)));
                    if let Some((column, own)) = target.comments.zip(feedback.get(&Some(person.id)))
                    {
                        match book.cell(student, column) {
                            held if held.is_empty() || feedback::is_own_comment(held) => {
                                comments.push((student.row, column, own.comment()));
                            }
                            _ => remarks.commented.push(who()),
                        }
                    }
                }
            }
        }
        let cells = changes.len();
        changes.extend(comments);
        let extra_credit = match target.extra_column {
            _ if extras.is_empty() => None,
            Some(column) => {
                changes.extend(extra_column_cells(book, target, column, &extras));
                let title = Some(book.titles().get(column)).filter(|title| !title.is_empty());
                Some(ExtraCredit::Column(title.unwrap_or(EXTRA_CREDIT_TITLE).into()))
            }
            None => Some(extra_credit_file(book, &extras)?),
        };
        let files = Files {
            system: book.system,
            csv: book.sheet.with_cells(changes),
            column: target.column.map(|column| book.titles().get(column).into()),
            maximum: target.maximum,
            cells,
            extra_credit,
            has_title_rows: book.header > 0,
        };
        let submissions_without_student = self.submissions_without_student();
        Ok(FilledGradebook {
            students_without_submission: missing,
            submissions_without_student,
            remarks,
            files,
        })
    }
}

/// Whether writing these points would take another grade's place, be it a number or `A-`.
fn differs(target: &Target, cell: &str, points: f64) -> bool {
    let number = numbers::decimal(cell, Some(target.decimal_mark)).ok().flatten();
    let is_empty = ["", "na", "needsgrading", "inprogress"].contains(&title_key(cell).as_str());
    number.map_or(!is_empty && !is_excused(cell), |number| number != points)
}

fn as_cell(target: &Target, points: f64) -> String {
    points.to_string().replace('.', &target.decimal_mark.to_string())
}

/// A new column is worth 0 points, which is how Canvas counts extra credit.
fn extra_column_cells(
    book: &Gradebook,
    target: &Target,
    column: usize,
    extras: &[(&Student, f64)],
) -> Vec<(usize, usize, String)> {
    let mut cells = std::collections::BTreeMap::new();
    if column >= book.titles().width() {
        cells.extend((book.header..book.sheet.rows.len()).map(|row| (row, String::new())));
        cells.insert(book.header, EXTRA_CREDIT_TITLE.into());
        cells.extend(target.points_row.map(|row| (row, "0".into())));
    }
    let open = extras.iter().filter(|(student, _)| !is_excused(book.cell(student, column)));
    cells.extend(open.map(|&(student, extra)| (student.row, as_cell(target, extra))));
    cells.into_iter().map(|(row, value)| (row, column, value)).collect()
}

/// Participant ids belong to one assignment, so Moodle's file must go by address.
fn why_no_extra_credit_file(book: &Gradebook) -> Option<&'static str> {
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
fn extra_credit_file(book: &Gradebook, extras: &[(&Student, f64)]) -> Result<ExtraCredit> {
    if let Some(why) = why_no_extra_credit_file(book) {
        return Ok(ExtraCredit::Withheld(why));
    }
    let row = |&(student, extra): &(&Student, f64)| {
        let (id, name) = (format!("Participant {}", student.id), student.name.as_deref());
        [&id, name.unwrap_or_default(), student.address().unwrap_or_default(), &extra.to_string()]
            .map(spreadsheet_cell)
    };
    let header = ["Identifier", "Full name", "Email address", EXTRA_CREDIT_TITLE];
    let most = extras.iter().map(|&(_, extra)| extra).fold(0.0, f64::max);
    Ok(ExtraCredit::File { csv: sheet::write(&header, extras.iter().map(row))?, most })
}

fn is_excused(cell: &str) -> bool {
    ["ex", "excused", "exempt"].contains(&title_key(cell).as_str())
}

//! Writes each student's points into the instructor's gradebook.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::filled::{ExtraCredit, Files, FilledGradebook, Remarks};
use super::{Mark, for_moodle};
use crate::class::{Class, Entry, Person};
use crate::contest::hundredths;
use crate::error::{Context, Result, bail, ensure};
use crate::grade::{Feedback, GradeReport, feedback};
use crate::import::lms::{Columns, EXTRA_CREDIT_TITLE, Gradebook, Student, Target};
use crate::sheet::{numbers, title_key};

/// It is made before the first match is played, so that a sheet which cannot be filled wastes no time.
pub struct Filler<'a> {
    book: &'a Gradebook,
    pub(super) target: Target,
    class: &'a Class,
    wanted: Columns,
}

/// By row and column.
pub(super) type Changes = HashMap<(usize, usize), String>;

impl<'a> Filler<'a> {
    /// `class` was imported with this gradebook.
    pub fn new(
        book: &'a Gradebook,
        columns: &Columns,
        class: &'a Class,
        has_extra_credit: bool,
    ) -> Result<Self> {
        let filler = Filler { book, target: book.target(columns)?, class, wanted: columns.clone() };
        filler.check(has_extra_credit).with_context(|| book.cannot_fill())?;
        Ok(filler)
    }

    fn check(&self, has_extra_credit: bool) -> Result<()> {
        let Filler { book, target, class, .. } = self;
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
        match for_moodle::why_no_extra_credit_file(book) {
            _ if !has_extra_credit || target.extra_column.is_some() => Ok(()),
            _ if !system.has_worksheet() => bail!(
                invalid: "{system} counts no column that an import adds; make one for extra credit there, export again, and give it to " [ExtraColumn]
            ),
            Some(why) if target.column.is_none() => bail!("{why}"),
            _ => Ok(()),
        }
    }

    /// The rows that have a person, in the gradebook's order.
    pub(super) fn rows(&self) -> impl Iterator<Item = (&'a Student, &'a Person)> {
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

    /// Also if a comment is from an earlier grading, since that must not contradict the new grade.
    pub fn needs_feedback(&self) -> bool {
        let has_own = |at| {
            self.book
                .students
                .iter()
                .any(|student| feedback::own_part(self.book.cell(student, at)).is_some())
        };
        self.wanted.comments || self.target.comments.is_some_and(has_own)
    }

    /// The rubric's total becomes the column's maximum. Each student's feedback then says what
    /// their cell does, and one who is excused gets none.
    pub fn fill(&self, report: &mut GradeReport) -> Result<FilledGradebook> {
        let Filler { book, target, .. } = self;
        let (mut remarks, mut missing, mut excused) =
            (Remarks::default(), Vec::new(), HashSet::new());
        let (mut changes, mut extras, mut cells) = (Changes::new(), Vec::new(), [0; 2]);
        let places =
            HashMap::<_, _>::from_iter(report.feedback.iter().map(|own| own.person).zip(0..));
        for (student, person) in self.rows() {
            let held = target.column.map_or("", |column| book.cell(student, column));
            excused.extend(is_excused(held).then_some(Some(person.id)));
            let Some(grade) = Mark::of(report, self.class, person.id) else {
                let list = if student.is_reopened { &mut remarks.reopened } else { &mut missing };
                list.push(person.to_string());
                if let Some(&at) = places.get(&Some(person.id)).filter(|_| student.is_reopened) {
                    report.feedback[at].tell_of_reopening();
                }
                continue;
            };
            let extra = self.extra_credit(student, person, &grade, &mut remarks);
            let points = self.points(student, person, &grade, report.points_possible, &mut remarks);
            // A row that is uploaded takes its other cells along, so one that gains nothing is left out.
            extras.extend(
                extra
                    .filter(|&extra| extra > 0.0 || points.is_some() || target.column.is_none())
                    .map(|extra| (student, extra)),
            );
            let Some(column) = target.column else { continue };
            let mut feedback =
                places.get(&Some(person.id)).map(|&at: &usize| &mut report.feedback[at]);
            if let Some(feedback) = &mut feedback
                && grade.points.is_some()
            {
                feedback.follow_gradebook(points.map(|points| (points, target.maximum)));
            }
            let Some(points) = points else { continue };
            changes.insert((student.row, column), as_cell(target, points));
            cells = [cells[0] + 1, cells[1] + usize::from(number_in(target, held) != Some(points))];
            if let Some((column, feedback)) = target.comments.zip(feedback) {
                let comment =
                    self.comment(book.cell(student, column), feedback, person, &mut remarks);
                changes.extend(comment.map(|comment| ((student.row, column), comment)));
            }
        }
        report.feedback.retain(|feedback| !excused.contains(&feedback.person));
        if book.system.has_worksheet() {
            for_moodle::address_feedback(self.rows(), self.class, &mut report.feedback);
        }
        let extra_credit = match target.extra_column {
            _ if extras.is_empty() => None,
            Some(column) => {
                changes.extend(
                    extras
                        .iter()
                        .map(|&(student, extra)| ((student.row, column), as_cell(target, extra))),
                );
                let title = Some(book.titles().get(column)).filter(|title| !title.is_empty());
                Some(ExtraCredit::Column(title.unwrap_or(EXTRA_CREDIT_TITLE).into()))
            }
            None => Some(for_moodle::extra_credit_file(book, &extras)?),
        };
        let files = Files {
            system: book.system,
            csv: self.upload(changes),
            column: target.column.map(|column| book.titles().get(column).into()),
            maximum: target.maximum,
            cells: cells[0],
            changed_cells: cells[1],
            extra_credit,
        };
        let submissions_without_student = self.submissions_without_student();
        Ok(FilledGradebook {
            students_without_submission: missing,
            submissions_without_student,
            remarks,
            files,
        })
    }

    /// What goes in the lab's cell. Where that is nothing, the student is listed.
    pub(super) fn points(
        &self,
        student: &Student,
        person: &Person,
        grade: &Mark,
        possible: f64,
        remarks: &mut Remarks,
    ) -> Option<f64> {
        let target = &self.target;
        let (held, who) = (self.book.cell(student, target.column?), || person.to_string());
        let scale = target.maximum.map_or(1.0, |maximum| maximum / possible);
        let points = grade
            .points
            .map(|points| hundredths(points * scale).min(target.maximum.unwrap_or(f64::MAX)));
        match points {
            _ if is_excused(held) => remarks.excused.push(who()),
            None if grade.needs_decision => remarks.undecided.push(who()),
            None => remarks.not_graded.push(who()),
            Some(_) if student.is_locked => remarks.locked.push(who()),
            Some(points)
                if differs(target, held, points)
                    && !self.wanted.replace
                    && !grade.is_overridden =>
            {
                remarks.kept.push(format!("{person}: {held}, and not {points}"))
            }
            Some(points) => {
                remarks.replaced.extend(differs(target, held, points).then(who));
                remarks.drafts.extend(student.is_draft.then(who));
                remarks.at_risk.extend(student.was_graded.then(who));
                return Some(points);
            }
        }
        None
    }

    pub(super) fn extra_credit(
        &self,
        student: &Student,
        person: &Person,
        grade: &Mark,
        remarks: &mut Remarks,
    ) -> Option<f64> {
        let extra = grade.extra_credit?;
        let held = self.target.extra_column.map_or("", |column| self.book.cell(student, column));
        let remark = || format!("{person}: extra credit of {held}, and not {extra}");
        match differs(&self.target, held, extra) {
            _ if grade.needs_decision => remarks.undecided.push(format!("{person}: extra credit")),
            _ if is_excused(held) => {}
            true if !self.wanted.replace => remarks.kept.push(remark()),
            is_other => {
                remarks
                    .replaced
                    .extend(is_other.then(|| format!("{person}: extra credit of {held}")));
                return Some(extra);
            }
        }
        None
    }

    /// What the instructor wrote stays, around our own part or in place of it.
    fn comment(
        &self,
        held: &str,
        feedback: &Feedback,
        person: &Person,
        remarks: &mut Remarks,
    ) -> Option<String> {
        match feedback::own_part(held) {
            Some(part) => {
                Some([&held[..part.start], &feedback.comment(), &held[part.end..]].concat())
            }
            None if !self.wanted.comments => None,
            None if held.is_empty() => Some(feedback.comment()),
            None => {
                remarks.commented.push(person.to_string());
                None
            }
        }
    }

    /// It has only the students who get something, and no other assignment.
    pub(super) fn upload(&self, mut changes: Changes) -> Vec<u8> {
        let Filler { book, target, .. } = self;
        let mut rows = BTreeSet::from_iter(changes.keys().map(|&(row, _)| row));
        let mut columns = BTreeSet::from_iter(changes.keys().map(|&(_, column)| column));
        // A new column is worth 0 points, which is how Canvas counts extra credit.
        if let Some(new) = target.extra_column.filter(|&at| at >= book.titles().width()) {
            changes.insert((book.header, new), EXTRA_CREDIT_TITLE.into());
            changes.extend(target.points_row.map(|row| ((row, new), "0".into())));
        }
        rows.extend(target.points_row.into_iter().chain([book.header]));
        columns.extend(target.other_columns.iter().chain(&target.column));
        let new_value = |row, column, held: &str| {
            let new = changes.get(&(row, column)).cloned();
            if book.system.is_read_by_php() {
                for_moodle::without_backslash(new.as_deref().unwrap_or(held)).or(new)
            } else {
                new
            }
        };
        book.sheet.excerpt(&Vec::from_iter(rows), &Vec::from_iter(columns), new_value)
    }
}

fn number_in(target: &Target, cell: &str) -> Option<f64> {
    numbers::decimal(cell, Some(target.decimal_mark)).ok().flatten()
}

/// Whether writing these points would take another grade's place, be it a number or `A-`.
fn differs(target: &Target, cell: &str, points: f64) -> bool {
    let is_empty = ["", "na", "needsgrading", "inprogress"].contains(&title_key(cell).as_str());
    number_in(target, cell).map_or(!is_empty && !is_excused(cell), |number| number != points)
}

pub(super) fn as_cell(target: &Target, points: f64) -> String {
    points.to_string().replace('.', &target.decimal_mark.to_string())
}

fn is_excused(cell: &str) -> bool {
    ["ex", "excused", "exempt"].contains(&title_key(cell).as_str())
}

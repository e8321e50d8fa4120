//! Writes each student's points into the instructor's gradebook.

use std::collections::HashMap;

use serde::Serialize;

use super::{GradeReport, feedback};
use crate::contest::hundredths;
use crate::entries::Entry;
use crate::error::{Result, bail, ensure};
use crate::lms::{EXTRA_CREDIT_TITLE, Gradebook, Student, System, Target};

use crate::sheet::{self, numbers, title_key};
use crate::text::spreadsheet_cell;

/// Who is credited with which entry.
pub(super) struct Matching {
    /// By student, the entry's name.
    entry_of: Vec<Option<String>>,
    submissions_without_student: Vec<String>,
}

#[derive(Serialize)]
pub struct FilledGradebook {
    pub students_without_submission: Vec<String>,
    pub submissions_without_student: Vec<String>,
    #[serde(flatten)]
    pub remarks: Remarks,
    #[serde(skip)]
    pub upload: Upload,
}

impl FilledGradebook {
    /// The lists that are not empty, each under its title.
    pub fn lists(&self) -> Vec<(&'static str, &[String])> {
        let remarks = &self.remarks;
        let lists: [(_, &[String]); 9] = [
            ("Students without a submission, left as they were", &self.students_without_submission),
            ("Submissions without a student", &self.submissions_without_student),
            ("Not graded, left as they were", &remarks.not_graded),
            ("Needing a decision, left as they were", &remarks.undecided),
            ("Graded on a draft, which was never submitted", &remarks.drafts),
            ("Locked, so Moodle will skip them until you unlock their grades", &remarks.locked),
            ("Excused, left as they were", &remarks.excused),
            ("Had another grade, which was replaced", &remarks.replaced),
            ("Had a comment of yours, which was kept", &remarks.commented),
        ];
        lists.into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }
}

/// Students, by what the instructor should know of their cells.
#[derive(Default, Serialize)]
pub struct Remarks {
    /// Left as they were, since the entry's bots earn different points.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<String>,
    /// Filled in from work that was never submitted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drafts: Vec<String>,
    /// Filled in, but Moodle's import will skip them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<String>,
    /// Left as they were, for a cause that is not the student's.
    #[serde(skip)]
    pub not_graded: Vec<String>,
    /// Their `EX` was kept.
    #[serde(skip)]
    pub excused: Vec<String>,
    /// They held another grade.
    #[serde(skip)]
    pub replaced: Vec<String>,
    /// The instructor's own comment was kept.
    #[serde(skip)]
    pub commented: Vec<String>,
}

/// The files for the course system, and what is in them.
pub struct Upload {
    pub system: System,
    pub csv: Vec<u8>,
    /// The title of the column that was filled; `None` if only extra credit was.
    pub column: Option<String>,
    /// What the column is out of, if the file says.
    pub maximum: Option<f64>,
    pub cells: usize,
    pub extra_credit: Option<ExtraCredit>,
    /// Rows above the header will stop the course system's import.
    pub has_title_rows: bool,
}

pub enum ExtraCredit {
    /// In the gradebook, under this title.
    Column(String),
    /// For Moodle's import of grades, with the most that anyone gets.
    File { csv: Vec<u8>, most: f64 },
    /// Why there is no such file.
    Withheld(&'static str),
}

impl Matching {
    /// By student, the name of the entry that gives their grade.
    pub(super) fn entries(&self) -> &[Option<String>] {
        &self.entry_of
    }

    pub(super) fn new(
        book: &Gradebook,
        target: &Target,
        entries: &[Entry],
        has_extra_credit: bool,
    ) -> Result<Self> {
        let mut entry_of: Vec<Option<&Entry>> = vec![None; book.students.len()];
        let mut submissions_without_student = Vec::new();
        let mut entries = Vec::from_iter(entries.iter().filter(|entry| entry.counts()));
        entries.sort_by_key(|entry| entry.is_backup());
        for entry in &entries {
            submissions_without_student.extend_from_slice(&entry.owner.strangers);
            for &student in entry
                .owner
                .people
                .iter()
                .filter(|&&it| it < book.students.len() && entry.counts_for(it))
            {
                let (name, person) = (&entry.name, &book.directory.people[student]);
                match entry_of[student] {
                    None => entry_of[student] = Some(entry),
                    Some(other) if entry.is_backup() && !other.is_backup() => {}
                    Some(Entry { name: other, .. }) => {
                        bail!( invalid: "both {other} and {name} would be the grade of {person}; remove one, or join them with " [TeamsFile]
                        )
                    }
                }
            }
        }
        let cause = entries
            .iter()
            .find_map(|entry| Some(format!(" ({}: {})", entry.name, entry.remark()?)));
        let cause = cause.unwrap_or_default();
        ensure!(
            entry_of.iter().any(Option::is_some),
            invalid: "no submission belongs to a student in the gradebook{cause}; give the export of this course and assignment, or name each team's members with " [TeamsFile]
        );
        let system = book.system;
        match why_no_extra_credit_file(book) {
            _ if !has_extra_credit || target.extra_column.is_some() => {}
            _ if system != System::Moodle => bail!(
                invalid: "{system:?} counts no column that an import adds; make one for extra credit there, export again, and give it to " [ExtraColumn]
            ),
            Some(why) if target.column.is_none() => bail!("{why}"),
            _ => {}
        }
        let entry_of = entry_of.into_iter().map(|entry| Some(entry?.name.clone())).collect();
        Ok(Matching { entry_of, submissions_without_student })
    }

    /// The rubric's total becomes the column's maximum.
    pub(super) fn fill(
        &self,
        book: &Gradebook,
        target: &Target,
        report: &GradeReport,
    ) -> Result<FilledGradebook> {
        let (grades, possible) = (&report.grades, report.points_possible);
        let scale = target.maximum.map_or(1.0, |maximum| maximum / possible);
        let (mut remarks, mut missing) = (Remarks::default(), Vec::new());
        let (mut changes, mut extras) = (Vec::new(), Vec::new());
        let feedback = HashMap::<_, _>::from_iter(report.feedback.iter().map(|it| (it.person, it)));
        let mut comments = Vec::new();
        for (number, (student, entry)) in book.students.iter().zip(&self.entry_of).enumerate() {
            let person = &book.directory.people[number];
            let who = || person.to_string();
            let found =
                entry.as_ref().and_then(|e| grades.binary_search_by(|g| g.name.cmp(e)).ok());
            let Some(grade) = found.map(|at| &grades[at]) else {
                missing.extend((!person.is_test_student()).then(who));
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

            match grade.points_of(number) {
                _ if is_excused(held) => remarks.excused.push(who()),
                None if grade.needs_decision => remarks.undecided.push(who()),
                None => remarks.not_graded.push(who()),
                Some(points) => {
                    let points = hundredths(points * scale).min(target.maximum.unwrap_or(f64::MAX));
                    remarks.replaced.extend(differs(target, held, points).then(who));
                    remarks.drafts.extend(student.is_draft.then(who));
                    remarks.locked.extend(student.is_locked.then(who));
                    changes.push((student.row, column, as_cell(target, points)));
                    if let Some((column, own)) = target.comments.zip(feedback.get(&Some(number))) {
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
        let upload = Upload {
            system: book.system,
            csv: book.sheet.with_cells(changes),
            column: target.column.map(|column| book.titles().get(column).into()),
            maximum: target.maximum,
            cells,
            extra_credit,
            has_title_rows: book.header > 0,
        };
        let submissions_without_student = self.submissions_without_student.clone();
        Ok(FilledGradebook {
            students_without_submission: missing,
            submissions_without_student,
            remarks,
            upload,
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
    let mut file = csv::Writer::from_writer(Vec::new());
    file.write_record(["Identifier", "Full name", "Email address", EXTRA_CREDIT_TITLE])?;
    for (student, extra) in extras {
        let (id, name) = (format!("Participant {}", student.id), student.name.as_deref());
        let cells = [
            &id,
            name.unwrap_or_default(),
            student.address().unwrap_or_default(),
            &extra.to_string(),
        ];
        file.write_record(cells.map(spreadsheet_cell))?;
    }
    let most = extras.iter().map(|&(_, extra)| extra).fold(0.0, f64::max);
    Ok(ExtraCredit::File { csv: sheet::finish(file)?, most })
}

pub(super) fn is_excused(cell: &str) -> bool {
    ["ex", "excused", "exempt"].contains(&title_key(cell).as_str())
}

//! Matches entries to a gradebook's students, and writes their points into it.

use serde::Serialize;

use super::Grade;
use crate::contest::hundredths;
use crate::entries::Entry;
use crate::error::{Error, Result, bail, ensure};
use crate::lms::{EXTRA_CREDIT_TITLE, Gradebook, Student, System};
use crate::people::{Directory, Person, is_same_name};
use crate::sheet::{self, title_key};
use crate::text::spreadsheet_cell;

/// Who is credited with which entry.
#[derive(Default)]
pub(crate) struct Matching {
    /// By student, the entry's name.
    entry_of: Vec<Option<String>>,
    pub students_without_submission: Vec<String>,
    pub submissions_without_student: Vec<String>,
    /// Entries that the gradebook says were late.
    pub late: Vec<String>,
}

#[derive(Serialize)]
pub struct FilledGradebook {
    pub students_without_submission: Vec<String>,
    pub submissions_without_student: Vec<String>,
    #[serde(skip)]
    pub upload: Upload,
}

/// The files for the course system, and what is in them.
pub struct Upload {
    pub system: System,
    pub csv: Vec<u8>,
    /// Moodle's, for its gradebook's own import.
    pub extra_credit_csv: Option<Vec<u8>>,
    /// The title of the column that was filled; `None` if only extra credit was.
    pub column: Option<String>,
    pub extra_column: String,
    /// What the column is out of, if the file says.
    pub maximum: Option<f64>,
    /// Rows above the header will stop the course system's import.
    pub has_title_rows: bool,
    pub cells: usize,
    /// Students whose cell held another grade.
    pub replaced: Vec<String>,
    /// Students whose `EX` was kept.
    pub excused: Vec<String>,
    /// Students whose cell was left as it was, since the harness failed.
    pub not_graded: Vec<String>,
}

impl Gradebook {
    pub(crate) fn match_entries(&self, entries: &[Entry]) -> Result<Matching> {
        let mut directory = Directory::default();
        for (at, student) in self.students.iter().enumerate() {
            directory.add_person(at, &student.person);
            student.aliases.iter().for_each(|alias| directory.add_alias(at, alias));
        }
        let mut matching =
            Matching { entry_of: vec![None; self.students.len()], ..Matching::default() };
        for entry in entries.iter().filter(|entry| entry.handed_in) {
            if let Some(system) = entry.system.filter(|&system| system != self.system) {
                bail!(
                    "the submissions are from {system:?}, but the gradebook is from {:?}; give {system:?}'s",
                    self.system
                );
            }
            for person in self.people_of(entry, &directory) {
                self.credit(&directory, entry, &person, &mut matching)?;
            }
        }
        for team in entries.iter().filter(|entry| entry.is_team) {
            self.check_members(&directory, team, &matching)?;
        }
        ensure!(
            matching.entry_of.iter().any(Option::is_some),
            invalid: "no submission belongs to a student in the gradebook; give the export of this course and assignment, or name each team's members with " [TeamsFile]
        );
        let unmatched = self.students.iter().zip(&matching.entry_of).filter(|(_, e)| e.is_none());
        let missing = unmatched.map(|(student, _)| &student.person).filter(|p| !is_test_student(p));
        matching.students_without_submission = missing.map(Person::to_string).collect();
        Ok(matching)
    }

    fn people_of(&self, entry: &Entry, directory: &Directory) -> Vec<Person> {
        if entry.is_team {
            return entry.people.clone();
        }
        // Moodle names a group's folder for the group, and the number in it is then no student's.
        let owner = entry.person();
        let is_member = |student: &&Student| {
            self.sheet.rows[student.row].values().any(|cell| is_same_name(cell, &owner.name))
        };
        let is_student = !directory.find(&Person { id: None, ..owner.clone() }).is_empty();
        let mut members = Vec::new();
        if entry.system == Some(System::Moodle) && !is_student {
            members.extend(
                self.students.iter().filter(is_member).map(|student| student.person.clone()),
            );
        }
        if members.is_empty() { vec![owner] } else { members }
    }

    /// A teams file is first matched with the download alone, and the gradebook knows more people.
    fn check_members(
        &self,
        directory: &Directory,
        team: &Entry,
        matching: &Matching,
    ) -> Result<()> {
        for member in &team.members_as_written {
            let name = &team.name;
            match directory.find(member)[..] {
                [a, b, ..] => return Err(self.two_students(member, name, [a, b])),
                [at] => {
                    if let Some(own) = matching.entry_of[at].as_ref().filter(|own| *own != name) {
                        bail!(
                            "{member}, of {name}, handed in {own}, but the download does not call them so; give the student's id in the teams file"
                        );
                    }
                }
                [] => {}
            }
        }
        Ok(())
    }

    fn two_students(&self, person: &Person, entry: &str, found: [usize; 2]) -> Error {
        let [a, b] = found.map(|at| &self.students[at].person);
        Error::invalid(format!(
            "{person}, of {entry}, could be {a} or {b}; give the student's id in a teams file"
        ))
    }

    fn credit(
        &self,
        directory: &Directory,
        entry: &Entry,
        person: &Person,
        matching: &mut Matching,
    ) -> Result<()> {
        let mut found = directory.find(person);
        if found.is_empty() && person.id.as_ref() == Some(&person.name) {
            // A number that someone typed may be the school's own id for the student.
            found = directory.find_alias(&person.name).to_vec();
        }
        let name = &entry.name;
        match found[..] {
            [] if entry.is_team => {
                matching.submissions_without_student.push(format!("{name}'s member {person}"));
            }
            [] => matching.submissions_without_student.push(name.clone()),
            [at] => {
                let student = &self.students[at];
                if let Some(other) =
                    matching.entry_of[at].replace(name.clone()).filter(|e| e != name)
                {
                    let student = &student.person;
                    bail!(
                        invalid: "both {other} and {name} would be the grade of {student}; remove one, or join them with " [TeamsFile]
                    );
                }
                matching.late.extend(student.late.then(|| name.clone()));
            }
            [a, b, ..] => return Err(self.two_students(person, name, [a, b])),
        }
        Ok(())
    }

    /// `grades` are in byte order of name, and out of `possible`, which becomes the column's maximum.
    pub(crate) fn fill(
        &self,
        matching: &Matching,
        grades: &[Grade],
        possible: f64,
    ) -> Result<FilledGradebook> {
        let scale = self.maximum.map_or(1.0, |maximum| maximum / possible);
        let mut filled = Upload {
            system: self.system,
            csv: Vec::new(),
            extra_credit_csv: None,
            column: self.column_title().map(Into::into),
            extra_column: self.extra_column_title().unwrap_or(EXTRA_CREDIT_TITLE).into(),
            maximum: self.maximum,
            has_title_rows: self.header > 0,
            cells: 0,
            replaced: Vec::new(),
            excused: Vec::new(),
            not_graded: Vec::new(),
        };
        let (mut changes, mut extras) = (Vec::new(), Vec::new());
        for (student, entry) in self.students.iter().zip(&matching.entry_of) {
            let found =
                entry.as_ref().and_then(|e| grades.binary_search_by(|g| g.name.cmp(e)).ok());
            let Some(grade) = found.map(|at| &grades[at]) else { continue };
            extras.extend(grade.extra_credit.map(|extra| (student, self.number(extra))));
            let who = student.person.to_string();
            let bonus = self.cell(student, self.extra_column);
            if self.system == System::Canvas
                && grade.extra_credit.is_some_and(|extra| self.differs(bonus, extra))
            {
                filled.replaced.push(format!("{who}: extra credit of {bonus}"));
            }
            let Some(column) = self.column else { continue };
            let held = self.cell(student, column);
            match grade.points {
                _ if is_excused(held) => filled.excused.push(who),
                None => filled.not_graded.push(who),
                Some(points) => {
                    let points = hundredths(points * scale).min(self.maximum.unwrap_or(f64::MAX));
                    filled.replaced.extend(self.differs(held, points).then_some(who));
                    changes.push((student.row, column, self.number(points)));
                }
            }
        }
        filled.cells = changes.len();
        match self.system {
            _ if extras.is_empty() => {}
            System::Canvas => changes.extend(self.extra_column_cells(&extras)),
            System::Moodle => filled.extra_credit_csv = Some(self.extra_credit_file(&extras)?),
        }
        filled.csv = self.sheet.with_cells(changes);
        Ok(FilledGradebook {
            students_without_submission: matching.students_without_submission.clone(),
            submissions_without_student: matching.submissions_without_student.clone(),
            upload: filled,
        })
    }

    fn cell(&self, student: &Student, column: usize) -> &str {
        self.sheet.rows[student.row].get(column)
    }

    /// Whether writing these points would take another grade's place, be it a number or `A-`.
    fn differs(&self, cell: &str, points: f64) -> bool {
        let number = sheet::numbers::decimal(cell, Some(self.decimal_mark)).ok().flatten();
        let is_grade = !["", "na"].contains(&title_key(cell).as_str()) && !is_excused(cell);
        number.map_or(is_grade, |number| number != points)
    }

    fn number(&self, points: f64) -> String {
        points.to_string().replace('.', &self.decimal_mark.to_string())
    }

    /// A new column is worth 0 points, which is how Canvas counts extra credit.
    fn extra_column_cells(&self, extras: &[(&Student, String)]) -> Vec<(usize, usize, String)> {
        let column = self.extra_column;
        let mut cells = std::collections::BTreeMap::new();
        if column >= self.titles().width() {
            cells.extend((self.header..self.sheet.rows.len()).map(|row| (row, String::new())));
            cells.insert(self.header, EXTRA_CREDIT_TITLE.into());
            cells.extend(self.points_row.map(|row| (row, "0".into())));
        }
        let open = extras.iter().filter(|(student, _)| !is_excused(self.cell(student, column)));
        cells.extend(open.map(|(student, extra)| (student.row, extra.clone())));
        cells.into_iter().map(|(row, value)| (row, column, value)).collect()
    }

    /// Participant ids belong to one assignment, so this file goes by address.
    fn extra_credit_file(&self, extras: &[(&Student, String)]) -> Result<Vec<u8>> {
        let mut file = csv::Writer::from_writer(Vec::new());
        file.write_record(["Identifier", "Full name", "Email address", EXTRA_CREDIT_TITLE])?;
        for (student, extra) in extras {
            let id = format!("Participant {}", student.person.id.as_deref().unwrap_or_default());
            let address = student.aliases.iter().find(|alias| alias.contains('@'));
            let cells: [&str; 4] =
                [&id, &student.person.name, address.map_or("", String::as_str), extra];
            file.write_record(cells.map(spreadsheet_cell))?;
        }
        sheet::finish(file)
    }
}

fn is_excused(cell: &str) -> bool {
    ["ex", "excused"].contains(&title_key(cell).as_str())
}

fn is_test_student(person: &Person) -> bool {
    ["studenttest", "teststudent"].contains(&title_key(&person.name).as_str())
}

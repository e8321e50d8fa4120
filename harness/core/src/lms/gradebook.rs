//! Reads a Canvas gradebook export or a Moodle grading worksheet.

use std::collections::HashMap;
use std::path::Path;

use crate::error::{Context, Result, bail, ensure};

use super::{EXTRA_CREDIT_TITLE, System};
use crate::message::{Message, message};
use crate::people::{Person, spelling};
use crate::sheet::{Row, Sheet, numbers, title_key};

const ALIAS_TITLES: [&str; 3] = ["sisloginid", "sisuserid", "emailaddress"];
/// Moodle's worksheet has at least an identifier, a status, a grade and its maximum.
const MIN_MOODLE_COLUMNS: usize = 4;

pub(crate) struct Gradebook {
    pub system: System,
    pub(crate) sheet: Sheet,
    pub(crate) header: usize,
    /// Canvas's `Points Possible` row.
    pub(crate) points_row: Option<usize>,
    pub(crate) students: Vec<Student>,
    /// `None` where only extra credit is filled in.
    pub(crate) column: Option<usize>,
    /// Where Canvas's extra credit goes. It may lie past the last column.
    pub(crate) extra_column: usize,
    /// What the column is out of, if the file says.
    pub maximum: Option<f64>,
    pub(crate) decimal_mark: char,
}

/// What the instructor said of the columns.
#[derive(Clone, Default)]
pub struct Columns {
    pub lab: Option<String>,
    pub extra: Option<String>,
    pub extra_only: bool,
}

pub(crate) struct Student {
    pub row: usize,
    pub person: Person,
    pub aliases: Vec<String>,
    /// Moodle marks this in the worksheet, and not in the download.
    pub late: bool,
}

fn system_of(rows: &[Row]) -> Option<System> {
    let header = &rows[0];
    let has_assignments = header.values().any(|title| assignment(title).is_some());
    if header.find(&["id"]).is_some() && (has_assignments || header.find(&["section"]).is_some()) {
        return Some(System::Canvas);
    }
    // Moodle's titles are translated, so its worksheet is known by its shape too.
    let is_participant = |row: &Row| numbers::participant(row.get(first_column(row))).is_some();
    let has_shape = header.values().filter(|title| !title.is_empty()).count() >= MIN_MOODLE_COLUMNS
        && !is_participant(header)
        && rows.get(1).is_some_and(is_participant);
    (header.find(&["identifier"]).is_some() || has_shape).then_some(System::Moodle)
}

/// Whether the file is surely a course system's, and not one of grades that the harness wrote.
pub fn is_gradebook(path: &Path) -> bool {
    let is_header = |rows: &[Row]| system_of(rows).is_some();
    let is_theirs = |(sheet, header): (Sheet, Option<usize>)| {
        header.is_some() && sheet.rows[0].find(&["appeal"]).is_none()
    };
    path.is_file() && Sheet::read(path, is_header).is_ok_and(is_theirs)
}

fn first_column(row: &Row) -> usize {
    row.values().position(|cell| !cell.is_empty()).unwrap_or(0)
}

/// The title and the id in Canvas's `Title (id)`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some((title.trim(), id))
}

impl Gradebook {
    pub(crate) fn read(path: &Path, columns: &Columns) -> Result<Self> {
        Self::parse(path, columns)
            .with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    fn parse(path: &Path, columns: &Columns) -> Result<Self> {
        let (sheet, header) = Sheet::read(path, |rows| system_of(rows).is_some())?;
        let found = header.and_then(|at| Some((at, system_of(&sheet.rows[at..])?)));
        let (header, system) = found.context(
            "it has neither Canvas's header (Student, ID, ...) nor Moodle's (Identifier, ...); \
            give Canvas's gradebook export, or the grading worksheet of the Moodle assignment",
        )?;
        let is_points = |row: &Row| row.find(&["pointspossible"]).is_some();
        let mut book = Gradebook {
            system,
            points_row: (header..sheet.rows.len()).find(|&at| is_points(&sheet.rows[at])),
            students: students(&sheet, header, system)?,
            extra_column: sheet.rows[header..].iter().map(Row::width).max().unwrap_or(0),
            sheet,
            header,
            column: None,
            maximum: None,
            decimal_mark: '.',
        };
        let maximum_at = match system {
            System::Canvas => book.choose_canvas_columns(columns)?,
            System::Moodle => book.choose_moodle_column(columns)?,
        };
        book.read_maximum(maximum_at)?;
        Ok(book)
    }

    pub(crate) fn titles(&self) -> &Row {
        &self.sheet.rows[self.header]
    }

    pub(crate) fn column_title(&self) -> Option<&str> {
        Some(self.titles().get(self.column?))
    }

    /// `None` if the column is still to be added.
    pub(crate) fn extra_column_title(&self) -> Option<&str> {
        Some(self.titles().get(self.extra_column)).filter(|title| !title.is_empty())
    }

    /// Gives the row and column of the maximum.
    fn choose_canvas_columns(
        &mut self,
        Columns { lab, extra, extra_only }: &Columns,
    ) -> Result<Option<(usize, usize)>> {
        let titles = &self.sheet.rows[self.header];
        let after_students = titles.find(&["section", "id"]).map_or(0, |at| at + 1);
        let is_total = |at: usize| {
            let key = title_key(titles.get(at));
            ["score", "points", "grade"].iter().any(|end| {
                ["current", "final", "override"]
                    .iter()
                    .any(|kind| key.ends_with(&format!("{kind}{end}")))
            })
        };
        let is_open = |&at: &usize| {
            assignment(titles.get(at)).is_some()
                || (at >= after_students && !is_total(at) && !titles.get(at).is_empty())
        };
        let open: Vec<usize> = (0..titles.width()).filter(is_open).collect();
        self.extra_column = match extra {
            Some(title) => column_titled(titles, &open, title, message!([ExtraColumn]))?,
            None => column_titled(titles, &open, EXTRA_CREDIT_TITLE, Message::default())
                .unwrap_or(self.extra_column),
        };
        if *extra_only {
            return Ok(None);
        }
        let is_lab = |&at: &usize| at != self.extra_column && assignment(titles.get(at)).is_some();
        let labs: Vec<usize> = open.iter().copied().filter(is_lab).collect();
        let column = match (lab, &labs[..]) {
            (Some(title), _) => column_titled(titles, &open, title, message!([Column]))?,
            (None, [only]) => *only,
            (None, []) => bail!("it has no assignment; make one in Canvas, and export again"),
            (None, _) => {
                bail!(invalid: "it has several assignments; choose one with " [Column] ":" [..listed(titles, &labs)])
            }
        };
        ensure!(
            column != self.extra_column,
            invalid: "extra credit needs a column of its own; name another with " [ExtraColumn]
        );
        self.column = Some(column);
        Ok(self.points_row.map(|row| (row, column)))
    }

    fn choose_moodle_column(
        &mut self,
        Columns { lab, extra, extra_only }: &Columns,
    ) -> Result<Option<(usize, usize)>> {
        ensure!(
            extra.is_none(),
            invalid: "Moodle's extra credit goes in a file of its own; leave out " [ExtraColumn]
        );
        let (rows, first) = (&self.sheet.rows, self.students[0].row);
        let titles = &rows[self.header];
        // In any language the maximum is the same number on every row, and the grade is before it.
        let is_one_number = |&at: &usize| {
            let value = rows[first].get(at);
            !matches!(numbers::decimal(value, None), Ok(None))
                && self.students.iter().all(|student| rows[student.row].get(at) == value)
        };
        let maximum =
            titles.find(&["maximumgrade"]).or_else(|| (1..titles.width()).rfind(is_one_number));
        let maximum = maximum.context(
            "it has no column with a maximum grade; give the grading worksheet of an assignment that is graded in points",
        )?;
        let grade = titles.find(&["grade"]).unwrap_or(maximum.saturating_sub(1));
        // Moodle's import reads no other column as a grade.
        let column = lab.as_ref().map_or(Ok(grade), |title| {
            column_titled(titles, &[grade], title, message!([Column]))
        })?;
        self.column = Some(column).filter(|_| !*extra_only);
        let stated =
            self.students.iter().find(|student| !rows[student.row].get(maximum).is_empty());
        let stated = stated.context("its maximum grade is empty; download the worksheet again")?;
        Ok(Some((stated.row, maximum)))
    }

    fn read_maximum(&mut self, at: Option<(usize, usize)>) -> Result<()> {
        let rows = &self.sheet.rows[self.header + 1..];
        let maximum = at.map(|(row, column)| (&self.sheet.rows[row], column));
        let cells = maximum.map(|(row, column)| row.get(column)).into_iter();
        let mark = cells.chain(rows.iter().flat_map(Row::values)).find_map(numbers::decimal_mark);
        self.decimal_mark = mark.unwrap_or(if self.sheet.separator == ';' { ',' } else { '.' });
        let Some((row, column)) = maximum.filter(|(row, column)| !row.get(*column).is_empty())
        else {
            return Ok(());
        };
        let (line, cell) = (row.line, row.get(column));
        let number = numbers::decimal(cell, mark).with_context(|| format!("line {line}"))?;
        let number = number.with_context(|| {
            format!(
                "line {line}: the maximum for {:?} is {cell:?}, not a number",
                self.column_title().unwrap_or("the grade")
            )
        })?;
        self.maximum = Some(number).filter(|&number| number > 0.0);
        Ok(())
    }
}

fn column_titled(titles: &Row, open: &[usize], wanted: &str, setting: Message) -> Result<usize> {
    let is_wanted = |&at: &usize| {
        let full = titles.get(at);
        let (title, id) = assignment(full).unwrap_or((full, full));
        [full, title, id].iter().any(|name| spelling(name) == spelling(wanted))
    };
    match open.iter().copied().filter(is_wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => {
            bail!(invalid: "it has no column {wanted:?} for grades; give " [..setting] " one of:" [..listed(titles, open)])
        }
        ref several => {
            bail!(invalid: "several columns are {wanted:?}; give " [..setting] " one in full:" [..listed(titles, several)])
        }
    }
}

fn listed(titles: &Row, columns: &[usize]) -> String {
    columns.iter().map(|&at| format!("\n  {}", titles.get(at))).collect()
}

fn students(sheet: &Sheet, header: usize, system: System) -> Result<Vec<Student>> {
    let titles = &sheet.rows[header];
    let id_title = if system == System::Canvas { "id" } else { "identifier" };
    let id_at = titles.find(&[id_title]).unwrap_or(first_column(titles));
    let name_at: Vec<usize> = match ["lastname", "firstname"].map(|title| titles.find(&[title])) {
        [Some(last), Some(first)] => vec![last, first],
        _ if system == System::Canvas => vec![titles.find(&["student"]).unwrap_or(0)],
        _ => vec![titles.find(&["fullname"]).unwrap_or(id_at + 1)],
    };
    let (alias_at, status_at) = (ALIAS_TITLES.map(|t| titles.find(&[t])), titles.find(&["status"]));
    let mut students = Vec::new();
    let mut lines = HashMap::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(header + 1) {
        let (line, cell) = (row.line, row.get(id_at));
        ensure!(
            !numbers::is_scientific(cell),
            "line {line}: a spreadsheet has shortened the id to {cell}; give the file as it was exported"
        );
        let moodle_id = || numbers::participant(cell).filter(|_| system == System::Moodle);
        let Some(id) = numbers::id(cell).or_else(moodle_id) else { continue };
        if let Some(first) = lines.insert(id.clone(), line) {
            bail!("lines {first} and {line} both have the id {id}; keep one");
        }
        let name = name_at.iter().map(|&at| row.get(at)).collect::<Vec<_>>().join(", ");
        let aliases = alias_at.iter().flatten().map(|&at| row.get(at).to_owned());
        let addresses = row.values().filter(|cell| cell.contains('@')).take(1).map(str::to_owned);
        students.push(Student {
            row: index,
            person: Person { name, id: Some(id) },
            aliases: aliases.chain(addresses).collect(),
            late: status_at.is_some_and(|at| spelling(row.get(at)).split(' ').any(|w| w == "late")),
        });
    }
    ensure!(!students.is_empty(), "it has no row with a student's id; export it again");
    Ok(students)
}

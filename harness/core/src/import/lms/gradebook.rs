//! The students of an instructor's export, and whose each upload is.

use std::collections::HashMap;

use super::system::System;
use crate::error::{Result, bail, ensure};
use crate::import::people::Directory;
use crate::sheet::{Row, Sheet, numbers};
use crate::text::counted;

/// Other names that a student may be known by.
const ALIAS_TITLES: [&str; 8] = [
    "sisloginid",
    "sisuserid",
    "username",
    "studentid",
    "orgdefinedid",
    "idnumber",
    "emailaddress",
    "email",
];

pub struct Gradebook {
    pub(crate) system: System,
    pub(crate) sheet: Sheet,
    pub(crate) header: usize,
    pub(crate) students: Vec<Student>,
    /// Knows each student by their place in `students`.
    pub(crate) directory: Directory,
    pub(super) name: String,
}

#[derive(Default)]
pub(crate) struct Student {
    pub row: usize,
    /// `None` under blind marking.
    pub name: Option<String>,
    pub id: String,
    pub aliases: Vec<String>,
    /// Moodle tells the rest in the worksheet, and not in the download.
    pub group: String,
    pub late: bool,
    /// What its status has that could mean lateness, if that is not understood.
    pub unread_status: Option<String>,
    pub is_draft: bool,
    pub is_reopened: bool,
    /// Whether it has the date of a grade, for which the import may skip it.
    pub was_graded: bool,
    pub is_locked: bool,
    /// Rises with the time of upload.
    pub time: Option<u64>,
}

impl Student {
    pub(crate) fn address(&self) -> Option<&str> {
        self.aliases.iter().map(String::as_str).find(|alias| alias.contains('@'))
    }
}

/// The students whose work an upload is.
#[derive(Default)]
pub(crate) struct Claim {
    pub students: Vec<usize>,
    /// What the instructor should know, or why there are no students.
    pub remark: Option<String>,
    /// Why the instructor must decide whose it is.
    pub doubt: Option<String>,
}

impl Claim {
    pub(super) fn of(students: impl IntoIterator<Item = usize>) -> Self {
        Claim { students: students.into_iter().collect(), ..Claim::default() }
    }

    pub(crate) fn nobody(why: impl Into<String>) -> Self {
        Claim { remark: Some(why.into()), ..Claim::default() }
    }

    /// Of at most one student, among those whom a name or a login fits.
    pub(crate) fn of_one(book: &Gradebook, fitting: &[usize], fix: &str) -> Self {
        match fitting {
            [] | [_] => Claim::of(fitting.iter().copied()),
            _ => Claim::nobody(format!("it could be {}; {fix}", book.directory.either(fitting))),
        }
    }
}

impl Gradebook {
    pub fn is_worksheet(&self) -> bool {
        self.system.has_worksheet()
    }

    /// Such as "3 students, from Canvas".
    pub fn description(&self) -> String {
        format!("{}, from {}", counted(self.students.len(), "student", "students"), self.system)
    }

    pub(crate) fn titles(&self) -> &Row {
        &self.sheet.rows[self.header]
    }

    /// Of its widest row.
    pub(crate) fn width(&self) -> usize {
        self.sheet.rows[self.header..].iter().map(Row::width).max().unwrap_or(0)
    }

    pub(crate) fn cell(&self, student: &Student, column: usize) -> &str {
        self.sheet.rows[student.row].get(column)
    }

    pub(crate) fn cannot_fill(&self) -> String {
        format!("cannot fill the gradebook {}", self.name)
    }
}

pub(super) fn students_by_login(sheet: &Sheet, header: usize) -> Result<Vec<Student>> {
    let login = sheet.rows[header].find(&["username", "orgdefinedid"]).unwrap_or(0);
    let id =
        |cell: &str| Some(cell.trim_start_matches('#').to_lowercase()).filter(|id| !id.is_empty());
    students(sheet, header, login, None, id)
}

/// The rows that have an id. A name in two columns goes before one in `name_at`.
pub(super) fn students(
    sheet: &Sheet,
    header: usize,
    id_at: usize,
    name_at: Option<usize>,
    id_in: fn(&str) -> Option<String>,
) -> Result<Vec<Student>> {
    let titles = &sheet.rows[header];
    let name_at: Vec<usize> =
        match [titles.find(&["lastname", "surname"]), titles.find(&["firstname"])] {
            [Some(last), Some(first)] => vec![last, first],
            _ => Vec::from_iter(name_at),
        };
    let alias_at = ALIAS_TITLES.map(|title| titles.find(&[title]));
    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    let is_repeated = |row: &Row| row.values().eq(titles.values());
    for (index, row) in
        sheet.rows.iter().enumerate().skip(header + 1).filter(|(_, row)| !is_repeated(row))
    {
        let (line, cell) = (row.line, row.get(id_at));
        ensure!(
            !numbers::is_scientific(cell) || !cell.contains(['+', '.', ',']),
            "line {line}: a spreadsheet has shortened the id to {cell}; give the file as it was exported"
        );
        let Some(id) = id_in(cell) else { continue };
        if let Some(first) = lines.insert(id.clone(), line) {
            bail!("lines {first} and {line} both have the id {id}; keep one");
        }
        let name = Vec::from_iter(name_at.iter().map(|&at| row.get(at))).join(", ");
        let aliases = alias_at.iter().flatten().map(|&at| row.get(at).trim_start_matches('#'));
        let is_address = |cell: &&str| cell.contains('@') && !cell.contains(' ');
        let aliases = aliases.chain(row.values().find(is_address)).map(str::to_owned).collect();
        let name = Some(name).filter(|name| !name.is_empty());
        students.push(Student { row: index, name, id, aliases, ..Student::default() });
    }
    ensure!(!students.is_empty(), "it has no row with a student's id; export it again");
    Ok(students)
}

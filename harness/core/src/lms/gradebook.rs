//! The students of an instructor's export, and whose each upload is.

use std::collections::HashMap;
use std::path::Path;

use super::{Columns, System, Target, Upload, blackboard, brightspace, canvas, moodle};
use crate::error::{Context, Result, bail, ensure};
use crate::people::{Directory, Person};
use crate::progress::Progress;
use crate::sheet::{Row, Sheet, numbers};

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

pub(crate) struct Gradebook {
    pub system: System,
    pub sheet: Sheet,
    pub header: usize,
    pub students: Vec<Student>,
    /// Knows each student by their place in `students`.
    pub directory: Directory,
    name: String,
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
    pub is_draft: bool,
    pub is_locked: bool,
    /// Rises with the time of upload; 0 where it is not known.
    pub time: u64,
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
}

impl Claim {
    pub(super) fn of(students: impl IntoIterator<Item = usize>) -> Self {
        Claim { students: students.into_iter().collect(), remark: None }
    }

    pub(crate) fn nobody(why: impl Into<String>) -> Self {
        Claim { students: Vec::new(), remark: Some(why.into()) }
    }

    /// Of at most one student, among those whom a name or a login fits.
    pub(crate) fn of_one(book: &Gradebook, fitting: &[usize], fix: &str) -> Self {
        match fitting {
            [] | [_] => Claim::of(fitting.iter().copied()),
            _ => Claim::nobody(format!("it could be {}; {fix}", book.directory.either(fitting))),
        }
    }
}

fn system_of(rows: &[Row]) -> Option<System> {
    match &rows[0] {
        header if blackboard::is_header(header) => Some(System::Blackboard),
        header if brightspace::is_header(header) => Some(System::Brightspace),
        header if canvas::is_header(header) => Some(System::Canvas),
        _ => moodle::is_header(rows).then_some(System::Moodle),
    }
}

/// Whether the file is surely a course system's, and not one of grades that the harness wrote.
pub fn is_gradebook(path: &Path) -> bool {
    let is_theirs = |(sheet, header): (Sheet, Option<usize>)| {
        header.is_some() && sheet.rows[0].find(&["appeal"]).is_none()
    };
    path.is_file() && Sheet::read(path, &|rows| system_of(rows).is_some()).is_ok_and(is_theirs)
}

impl Gradebook {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(path).with_context(|| format!("cannot use the gradebook {}", path.display()))
    }

    pub(crate) fn parse(path: &Path) -> Result<Self> {
        let (sheet, header) = Sheet::read(path, &|rows| system_of(rows).is_some())?;
        let found = header.and_then(|at| Some((at, system_of(&sheet.rows[at..])?)));
        let (header, system) = found.context(
            "it has neither Canvas's header (Student, ID, ...) nor Moodle's (Identifier, ...), nor Blackboard's \
            or Brightspace's; give the gradebook's export, or the grading worksheet of the Moodle assignment",
        )?;
        let students = match system {
            System::Canvas => canvas::students(&sheet, header),
            System::Moodle => moodle::students(&sheet, header),
            System::Blackboard | System::Brightspace => students_by_login(&sheet, header),
        }?;
        let mut directory = Directory::default();
        for student in &students {
            let name =
                student.name.clone().unwrap_or_else(|| format!("Participant {}", student.id));
            let number = directory.add(Person { name, id: Some(student.id.clone()) });
            student.aliases.iter().for_each(|alias| directory.add_alias(number, alias));
        }
        Ok(Gradebook {
            system,
            sheet,
            header,
            students,
            directory,
            name: path.display().to_string(),
        })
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

    pub(crate) fn target(&self, wanted: &Columns) -> Result<Target> {
        ensure!(!wanted.comments || self.system == System::Moodle, invalid: "only Moodle's worksheet has a column for comments; leave out " [Comments]);
        let target = match self.system {
            System::Canvas => canvas::target(self, wanted),
            System::Moodle => moodle::target(self, wanted),
            System::Blackboard => blackboard::target(self, wanted),
            System::Brightspace => brightspace::target(self, wanted),
        };
        target.with_context(|| format!("cannot use the gradebook {}", self.name))
    }

    /// Drops those readings of each file's name that do not fit.
    pub(crate) fn settle(&self, files: &mut [&mut Vec<Upload>]) {
        if self.system == System::Canvas {
            canvas::settle(self, files);
        }
    }

    /// One for each upload.
    pub(crate) fn claims(&self, uploads: &[&Upload]) -> Result<Vec<Claim>> {
        let claims = || match self.system {
            ours if let Some(Upload { system, name, .. }) =
                uploads.iter().find(|it| it.system != ours) =>
            {
                bail!(
                    "the submissions are from {system:?}, as {name:?} shows, but the gradebook is from {ours:?}; give {system:?}'s"
                )
            }
            System::Canvas => canvas::claims(self, uploads),
            System::Moodle => Ok(moodle::claims(self, uploads)),
            System::Blackboard => Ok(blackboard::claims(self, uploads)),
            System::Brightspace => Ok(brightspace::claims(self, uploads)),
        };
        claims().with_context(|| self.cannot_fill())
    }

    /// For when there is no teams file.
    pub(crate) fn hint_at_groups(&self, uploads: &[&Upload], progress: &dyn Progress) {
        if self.system == System::Canvas {
            canvas::hint_at_groups(self, uploads, progress);
        }
    }

    pub(crate) fn cannot_fill(&self) -> String {
        format!("cannot fill {}", self.name)
    }
}

fn students_by_login(sheet: &Sheet, header: usize) -> Result<Vec<Student>> {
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
    let name_at: Vec<usize> = match ["lastname", "firstname"].map(|title| titles.find(&[title])) {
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

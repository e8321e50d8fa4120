//! Where in a gradebook the points go, and what they are out of.

use super::Gradebook;
use crate::error::{Context, Result, bail, ensure};
use crate::import::people::spelling;
use crate::message::{Message, message};
use crate::sheet::{Row, numbers, title_key};

/// What the instructor said of the columns.
#[derive(Clone, Default)]
pub struct Columns {
    pub lab: Option<String>,
    pub extra: Option<String>,
    pub extra_only: bool,
    pub comments: bool,
    /// Whether a cell that holds another grade is filled too.
    pub replace: bool,
}

/// The columns that say who a student is, or that an import needs for another reason.
#[rustfmt::skip]
const IDENTITY: [&str; 17] = [
    "student", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section", "lastname", "surname",
    "firstname", "username", "studentid", "orgdefinedid", "idnumber", "email", "emailaddress", "endoflineindicator",
];

/// Trying a column takes a pass over the sheet.
const MAX_OFFERED: usize = 500;

pub(crate) struct Target {
    /// `None` where only extra credit is filled in.
    pub column: Option<usize>,
    /// It may lie past the last column. `None` where the file has no place for extra credit.
    pub extra_column: Option<usize>,
    /// For a comment to each student.
    pub comments: Option<usize>,
    /// What the upload has besides. An import would take another assignment's old cells as changes.
    pub other_columns: Vec<usize>,
    /// Canvas's `Points Possible` row.
    pub points_row: Option<usize>,
    /// What the column is out of, if the file says.
    pub maximum: Option<f64>,
    pub decimal_mark: char,
}

impl Target {
    /// `maximum` is as it is written, with the row that has it.
    pub(super) fn new(
        book: &Gradebook,
        column: Option<usize>,
        extra_column: Option<usize>,
        maximum: Option<(&Row, &str)>,
    ) -> Result<Self> {
        let cells = book.sheet.rows[book.header + 1..].iter().flat_map(Row::values);
        let mark =
            maximum.map(|(_, text)| text).into_iter().chain(cells).find_map(numbers::decimal_mark);
        let read = |(row, text): (&Row, &str)| {
            let (line, title) = (row.line, column.map_or("the grade", |at| book.titles().get(at)));
            let number = numbers::decimal(text, mark).with_context(|| format!("line {line}"))?;
            number.with_context(|| format!("line {line}: the maximum for {title:?} is {text:?}, not a number; export it again"))
        };
        let maximum = maximum.filter(|(_, text)| !text.is_empty()).map(read).transpose()?;
        Ok(Target {
            column,
            extra_column,
            comments: None,
            other_columns: (0..book.width())
                .filter(|&at| IDENTITY.contains(&&*title_key(book.titles().get(at))))
                .collect(),
            points_row: None,
            maximum: maximum.filter(|&number| number > 0.0),
            decimal_mark: mark.unwrap_or(if book.sheet.separator == ';' { ',' } else { '.' }),
        })
    }
}

impl Gradebook {
    /// The titles of the columns that a grade can be put in.
    pub fn grade_columns(&self) -> Vec<&str> {
        let takes_grades = |title: &&str| {
            let wanted = Columns { lab: Some((*title).into()), ..Columns::default() };
            self.target(&wanted)
                .is_ok_and(|own| own.column.is_some_and(|at| self.titles().get(at) == *title))
        };
        self.titles()
            .values()
            .filter(|title| !title.is_empty())
            .take(MAX_OFFERED)
            .filter(takes_grades)
            .collect()
    }
}

/// The columns that can take grades.
pub(super) struct Open<'a> {
    pub titles: &'a Row,
    pub columns: Vec<usize>,
    /// The two names in an assignment's title, such as its own and its id.
    pub parts: fn(&str) -> Option<(&str, &str)>,
}

impl Open<'_> {
    pub(super) fn titled(&self, wanted: &str, setting: Message) -> Result<usize> {
        let is_wanted = |&at: &usize| {
            let full = self.titles.get(at);
            let (title, id) = (self.parts)(full).unwrap_or((full, full));
            [full, title, id].iter().any(|name| spelling(name) == spelling(wanted))
        };
        match Vec::from_iter(self.columns.iter().copied().filter(is_wanted))[..] {
            [only] => Ok(only),
            [] => {
                bail!(invalid: "it has no column {wanted:?} for grades; give " [..setting] " one of:" [..self.listed(&self.columns)])
            }
            ref several => {
                bail!(invalid: "several columns are {wanted:?}; give " [..setting] " one in full:" [..self.listed(several)])
            }
        }
    }

    /// The column for extra credit, if one was named.
    pub(super) fn extra(&self, wanted: &Columns) -> Result<Option<usize>> {
        wanted.extra.as_ref().map(|title| self.titled(title, message!([ExtraColumn]))).transpose()
    }

    pub(super) fn lab(&self, wanted: &Columns, extra: Option<usize>) -> Result<Option<usize>> {
        let is_lab = |&at: &usize| Some(at) != extra && (self.parts)(self.titles.get(at)).is_some();
        let labs = Vec::from_iter(self.columns.iter().copied().filter(is_lab));
        let column = match (&wanted.lab, &labs[..]) {
            _ if wanted.extra_only => return Ok(None),
            (Some(title), _) => self.titled(title, message!([Column]))?,
            (None, [only]) => *only,
            (None, []) => {
                bail!("it has no assignment that is graded in points; make one, and export again")
            }
            (None, _) => {
                bail!(invalid: "it has several assignments; choose one with " [Column] ":" [..self.listed(&labs)])
            }
        };
        ensure!(Some(column) != extra, invalid: "extra credit needs a column of its own; name another with " [ExtraColumn]);
        Ok(Some(column))
    }

    fn listed(&self, columns: &[usize]) -> String {
        columns.iter().map(|&at| format!("\n  {}", self.titles.get(at))).collect()
    }
}

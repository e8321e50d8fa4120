//! The sheet in which an instructor records decisions, as it is written.

use crate::error::{Context, Result, bail, ensure};
use crate::progress::Progress;
use crate::sheet::{Row, Sheet, SheetFile, numbers, title_key};
use crate::text::first_few;

#[rustfmt::skip]
const STUDENT: [&str; 8] =
    ["student", "member", "id", "studentid", "studentname", "login", "username", "email"];
const TEAM: [&str; 4] = ["team", "teamname", "group", "entry"];
const EITHER: [&str; 4] = ["studentorteam", "studentteam", "name", "who"];
const FILE: [&str; 3] = ["file", "filename", "bot"];
const POINTS: [&str; 3] = ["points", "score", "grade"];
/// Not "late" or "excused" alone, which could mean the opposite, or an excuse from the whole lab.
const EXCUSE: [&str; 5] =
    ["lateexcused", "lateexcuse", "excuselate", "excuselateness", "latenessexcused"];
const REASON: [&str; 3] = ["reason", "why", "comment"];
const HEADER: &str = "student,file,points,late_excused,reason";

/// What the title of a column says that its cells name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Names {
    Student,
    Team,
    Either,
}

pub(crate) struct Override {
    pub line: usize,
    /// Each cell that names the student or team.
    pub who: Vec<(Names, String)>,
    pub file: Option<String>,
    pub points: Option<f64>,
    pub is_excused: bool,
    pub reason: String,
}

struct Columns {
    who: Vec<(Names, usize)>,
    file: Option<usize>,
    points: Option<usize>,
    excuse: Option<usize>,
    reason: Option<usize>,
    /// Up to the last title.
    width: usize,
}

pub(crate) fn read(file: &SheetFile, progress: &dyn Progress) -> Result<Vec<Override>> {
    let is_header = |rows: &[Row]| {
        [&STUDENT[..], &TEAM, &EITHER].iter().any(|titles| rows[0].find(titles).is_some())
            && [&FILE[..], &POINTS, &EXCUSE, &REASON]
                .iter()
                .any(|known| rows[0].find(known).is_some())
    };
    let (sheet, header) = Sheet::read(&file.bytes, &is_header)?;
    let header =
        header.with_context(|| format!("it has no header; start it with the line {HEADER}"))?;
    let (titles, rows) = (&sheet.rows[header], &sheet.rows[header + 1..]);
    let columns = Columns::of(titles)?;
    let is_unread =
        |&at: &usize| !columns.has(at) && rows.iter().any(|row| !row.get(at).is_empty());
    let unread = Vec::from_iter((0..columns.width).filter(is_unread).map(|at| titles.get(at)));
    if let Some(title) = unread.iter().find(|title| is_nearly_known(title)) {
        bail!("it is unclear what the column {title:?} sets; use the titles {HEADER}");
    }
    if !unread.is_empty() {
        let (shown, unread) = (&file.name, first_few(&unread));
        progress
            .note(format!("These columns of the overrides {shown} are not read: {unread}.").into());
    }
    let mark = columns
        .points
        .and_then(|at| rows.iter().find_map(|row| numbers::decimal_mark(row.get(at))));
    let rows = rows.iter().filter(|row| !row.values().eq(titles.values()));
    rows.map(|row| columns.read(row, mark).with_context(|| format!("line {}", row.line))).collect()
}

/// A decision in such a column would be lost unseen.
fn is_nearly_known(title: &str) -> bool {
    let key = title_key(title);
    let known = [&FILE[..], &POINTS, &EXCUSE].concat();
    ["late", "excuse", "point", "file", "penalty", "exten"].iter().any(|part| key.contains(part))
        || crate::text::closest(&key, known).is_some()
}

impl Columns {
    fn of(titles: &Row) -> Result<Self> {
        let all = |known: &[&str]| {
            Vec::from_iter(
                (0..titles.width()).filter(|&at| known.contains(&&*title_key(titles.get(at)))),
            )
        };
        let one = |known: &[&str]| match all(known)[..] {
            [a, b, ..] => bail!(
                "its columns {:?} and {:?} mean the same; keep one",
                titles.get(a),
                titles.get(b)
            ),
            ref at_most_one => Ok(at_most_one.first().copied()),
        };
        let who = [(Names::Student, &STUDENT[..]), (Names::Team, &TEAM), (Names::Either, &EITHER)];
        Ok(Columns {
            who: who
                .into_iter()
                .flat_map(|(names, known)| all(known).into_iter().map(move |at| (names, at)))
                .collect(),
            file: one(&FILE)?,
            points: one(&POINTS)?,
            excuse: one(&EXCUSE)?,
            reason: REASON.iter().find_map(|title| titles.find(&[title])),
            width: (0..titles.width())
                .rfind(|&at| !titles.get(at).is_empty())
                .map_or(0, |at| at + 1),
        })
    }

    fn has(&self, at: usize) -> bool {
        self.who.iter().any(|&(_, own)| own == at)
            || [self.file, self.points, self.excuse, self.reason].contains(&Some(at))
    }

    fn read(&self, row: &Row, mark: Option<char>) -> Result<Override> {
        // An unquoted 12,5 would otherwise be 12 points, for the reason "5".
        ensure!(
            row.values().skip(self.width).all(str::is_empty),
            "it has more cells than the header; put quotes round a cell that holds a comma"
        );
        let cell =
            |at: Option<usize>| at.map(|at| row.get(at)).filter(|text| !["", "-"].contains(text));
        let who = Vec::from_iter(
            self.who.iter().filter_map(|&(names, at)| Some((names, cell(Some(at))?.into()))),
        );
        ensure!(!who.is_empty(), "it names nobody; give a student or a team");
        let read_points = |text: &str| {
            numbers::decimal(text, mark)?
                .with_context(|| format!("{text:?} is no number of points; write one such as 85 or 12.5, out of the rubric's total"))
        };
        let points = cell(self.points).map(read_points).transpose()?;
        let is_excused = match cell(self.excuse).map(|text| (text, title_key(text))) {
            Some((_, key)) if ["yes", "y", "true", "x", "1", "excused"].contains(&&*key) => true,
            Some((text, key)) if !["no", "n", "false", "0"].contains(&&*key) => {
                bail!("late_excused is {text:?}; write yes or no, and put the rest under reason")
            }
            _ => false,
        };
        let file = cell(self.file).map(|file| file.replace('\\', "/"));
        ensure!(
            file.is_some() || points.is_some() || cell(self.excuse).is_some(),
            "it decides nothing; fill in file, points or late_excused"
        );
        let reason = cell(self.reason).filter(|text| text.contains(char::is_alphabetic));
        let reason =
            reason.context("it gives no reason; write a few words under the title reason")?;
        Ok(Override {
            line: row.line,
            who,
            file,
            points,
            is_excused,
            reason: crate::text::single_spaced(reason),
        })
    }
}

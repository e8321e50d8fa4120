//! Moodle: the names in an assignment's download, and its grading worksheet.

use std::collections::{BTreeMap, HashMap};

use super::gradebook::{self, Claim, Gradebook, Student};
use super::target::{Columns, Open, Target};
use super::{System, Upload};
use super::{moodle_status, upload};
use crate::error::{Context, Result, bail, ensure};
use crate::import::people::{is_same_name, name_words};
use crate::message::message;
use crate::sheet::{Row, Sheet, numbers, title_key};
use crate::text::{composed, single_spaced};

const MARK: &str = "_assignsubmission_";
/// The worksheet has at least an identifier, a status, a grade and its maximum.
const MIN_COLUMNS: usize = 4;
const TIME_FORMATS: [&str; 6] = [
    "%d %B %Y, %I:%M %p",
    "%B %d, %Y, %I:%M %p",
    "%d %B %Y, %H:%M",
    "%B %d, %Y, %H:%M",
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%d %H:%M",
];
// In English, and then in German, French, Spanish, Italian, Portuguese and Dutch where they differ.
const STATUS: [&str; 4] = ["status", "statut", "estado", "stato"];
const GROUP: [&str; 6] = ["group", "gruppe", "groupe", "grupo", "gruppo", "groep"];
const SCALE: [&str; 6] = ["scale", "skala", "barème", "escala", "scala", "schaal"];
const COMMENTS: [&str; 4] = ["comment", "kommentar", "comentario", "comentário"];
const NO: [&str; 5] = ["no", "nein", "non", "não", "nee"];

/// `<name>_<id>_assignsubmission_<kind>`, then `/`, `_/` or `_`, then the file. The folder of the
/// students who are in no group has no id.
pub(super) fn upload(path: &str) -> Option<Upload> {
    path.match_indices(MARK).find_map(|(at, _)| {
        let (owner, rest) = (path[..at].rsplit('/').next()?, &path[at + MARK.len()..]);
        let after_kind = rest.trim_start_matches(char::is_alphanumeric);
        let (name, id) = match owner.rsplit_once('_') {
            Some((name, id)) if numbers::is_digits(id) => (name, Some(id)),
            None if ["file", "onlinetext"].contains(&&rest[..rest.len() - after_kind.len()]) => {
                (owner, None)
            }
            _ => return None,
        };
        let file = after_kind.strip_prefix('_').unwrap_or(after_kind).trim_start_matches('/');
        Some(Upload::new(System::Moodle, name, id, file))
    })
}

/// What Moodle can make of a group's name in a folder's: cleaned, with or without escaping it for HTML first.
pub(crate) fn folder_names(group: &str) -> Vec<String> {
    let ampersands = group.replace('&', "&amp;");
    let tags = ampersands.replace('<', "&lt;").replace('>', "&gt;");
    let quotes = tags.replace('"', "&quot;").replace('\'', "&#039;");
    let clean = |name: &str| {
        let is_kept = |c: &char| !c.is_control() && !r#"&<>"`|':\/"#.contains(*c);
        folder_key(&String::from_iter(name.chars().filter(is_kept)))
    };
    let mut names =
        vec![folder_key(group), clean(group), clean(&ampersands), clean(&tags), clean(&quotes)];
    names.sort();
    names.dedup();
    names
}

fn folder_key(name: &str) -> String {
    composed(&single_spaced(&name.replace('_', " ")))
}

/// A group's folder has the group's id, which may equal any participant's. So a folder is a group's
/// if the group column has its name, and a student's only if both the id and the name are theirs.
pub(super) fn claims(book: &Gradebook, uploads: &[&Upload]) -> Vec<Claim> {
    let mut members: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (at, student) in book.students.iter().enumerate().filter(|(_, row)| !row.group.is_empty()) {
        members.entry(&student.group).or_default().push(at);
    }
    let mut groups: HashMap<String, Vec<&str>> = HashMap::new();
    for &group in members.keys() {
        folder_names(group)
            .into_iter()
            .for_each(|name| groups.entry(name).or_default().push(group));
    }
    let mut folders: HashMap<String, usize> = HashMap::new();
    uploads.iter().for_each(|upload| *folders.entry(folder_key(&upload.name)).or_default() += 1);
    let id_at = id_column(book.titles());

    let with_id = |upload: &Upload| book.directory.with_id(upload.id.as_ref()?);
    let student = |upload: &Upload| {
        with_id(upload).filter(|&at| {
            is_named(&book.students[at], book.cell(&book.students[at], id_at), &upload.name)
        })
    };
    // One download is by group or by student, and never both.
    let is_by_student = members.is_empty()
        && book.titles().find(&GROUP).is_none()
        && 2 * uploads.iter().filter(|upload| student(upload).is_some()).count() > uploads.len();

    let claim = |upload: &&Upload| {
        let (name, key) = (&upload.name, folder_key(&upload.name));
        let by_hand = "grade it by hand, or move its bot out of the folder as LOGIN.wasm";
        match (groups.get(&key).map_or(&[][..], Vec::as_slice), student(upload)) {
            ([], Some(student)) => Claim::of([student]),
            ([], None) => match with_id(upload) {
                Some(renamed) if is_by_student && book.directory.find(name).is_empty() => Claim {
                    students: vec![renamed],
                    remark: Some(format!(
                        "the worksheet calls this participant {}",
                        book.directory.people[renamed]
                    )),
                    doubt: None,
                },
                Some(other) => Claim::nobody(format!(
                    "the worksheet has no group {name:?}, and its participant of that number is {}; if it is theirs, give the folder their name",
                    book.directory.people[other]
                )),
                None => Claim::default(),
            },
            ([group], Some(student)) if members[group] != [student] => Claim::nobody(format!(
                "it could be the group {group:?} or the student {}; {by_hand}",
                book.directory.people[student]
            )),
            ([group], None) if folders[&key] > 1 => Claim::nobody(format!(
                "several folders have the name of the group {group:?}; rename the groups in Moodle, and download both files again"
            )),
            ([group], _) => Claim {
                students: members[group].clone(),
                doubt: (upload.id.is_none() && members[group].len() > 1).then(|| catch_all(group)),
                ..Claim::default()
            },
            ([one, other, ..], _) => Claim::nobody(format!(
                "it could be the group {one:?} or {other:?}; rename one in Moodle, and download both files again"
            )),
        }
    };
    uploads.iter().map(claim).collect()
}

pub(super) fn catch_all(group: &str) -> String {
    format!(
        "{group:?} is Moodle's catch-all for students in no group, and nothing says which of them handed this in"
    )
}

/// Whether a folder of this name can be the student's own.
fn is_named(student: &Student, identifier: &str, folder: &str) -> bool {
    let is_blind = is_same_name(folder, identifier.trim_end_matches(|c: char| c.is_ascii_digit()));
    let Some(name) = &student.name else { return is_blind || student.group.is_empty() };
    // Before 2022, each member had a copy in `<group>-<name>`.
    let groups = folder_names(&student.group).into_iter().filter(|name| !name.is_empty());
    let key = folder_key(folder);
    let own = groups
        .filter_map(|group| key.strip_prefix(&group)?.strip_prefix('-'))
        .next()
        .unwrap_or(&key);
    // A site may show a login or a middle name in one place and not in the other.
    let (ours, theirs) = (name_words(own), name_words(name));
    let is_within = |some: &[String], all: &[String]| {
        some.len() > 1 && some.iter().all(|word| all.contains(word))
    };
    let is_close =
        student.group.is_empty() && (is_within(&ours, &theirs) || is_within(&theirs, &ours));
    is_blind || is_same_name(own, name) || is_close
}

/// The titles are translated, so the worksheet is known by its shape too.
pub(super) fn is_header(rows: &[Row]) -> bool {
    let is_participant = |row: &Row| numbers::participant(row.get(first_column(row))).is_some();
    let has_shape = rows[0].values().filter(|title| !title.is_empty()).count() >= MIN_COLUMNS
        && !is_participant(&rows[0])
        && rows.get(1).is_some_and(is_participant);
    rows[0].find(&["identifier"]).is_some() || has_shape
}

fn first_column(row: &Row) -> usize {
    row.values().position(|cell| !cell.is_empty()).unwrap_or(0)
}

fn id_column(titles: &Row) -> usize {
    titles.find(&["identifier"]).unwrap_or(first_column(titles))
}

pub(super) fn students(sheet: &Sheet, header: usize) -> Result<Vec<Student>> {
    let titles = &sheet.rows[header];
    let (id_at, status_at) = (id_column(titles), titles.find(&STATUS));
    let is_english = titles.find(&["grade"]).is_some();
    // Under blind marking the status follows the identifier.
    let next = Some(id_at + 1).filter(|&at| !is_english && Some(at) != status_at);
    let id_in = |cell: &str| numbers::id(cell).or_else(|| numbers::participant(cell));
    let mut students = gradebook::students(
        sheet,
        header,
        id_at,
        titles.find(&["fullname", "name"]).or(next),
        id_in,
    )?;

    let maximum_at = maximum_column(sheet, header, &students).ok();
    let before_grade = maximum_at.and_then(|at| at.checked_sub(2));
    let unknown_title =
        before_grade.filter(|&at| !is_english && at > id_at + 1 && Some(at) != status_at);
    let group_at = titles.find(&GROUP).or(unknown_title);
    let open_at =
        titles.find(&["gradecanbechanged"]).or(maximum_at.filter(|_| !is_english).map(|at| at + 1));
    // The date of the grade stands last, or else just before the comments.
    let graded_at = titles.find(&["lastmodifiedgrade"]).or_else(|| {
        comments_column(titles).unwrap_or(titles.width()).checked_sub(1).filter(|_| !is_english)
    });
    let time_at = titles.find(&["lastmodifiedsubmission"]);
    for student in &mut students {
        let row = &sheet.rows[student.row];
        let cell = |at: Option<usize>| at.map_or("", |at| row.get(at));
        moodle_status::read(status_at.map(|_| cell(status_at)), student);
        student.group = cell(group_at).into();
        student.was_graded = cell(graded_at).contains(char::is_numeric);
        student.is_locked = NO.contains(&&*title_key(cell(open_at)));
        let time = single_spaced(cell(time_at));
        let without_weekday = time.split_once("day, ").map_or(&*time, |(_, rest)| rest);
        student.time = upload::time(without_weekday, &TIME_FORMATS);
    }
    Ok(students)
}

/// In any language the maximum is one number on every row, and the grade stands before it.
fn maximum_column(sheet: &Sheet, header: usize, students: &[Student]) -> Result<usize> {
    let titles = &sheet.rows[header];
    if let Some(at) = titles.find(&["maximumgrade"]) {
        return Ok(at);
    }
    let cells = |at: usize| students.iter().map(move |student| sheet.rows[student.row].get(at));
    let shared = |at: usize| cells(at).next().filter(|first| cells(at).all(|cell| cell == *first));
    let is_list = |&at: &usize| shared(at).is_some_and(|cell| cell.contains('\n'));
    if let Some(at) = titles.find(&SCALE).or_else(|| (0..titles.width()).find(is_list)) {
        let items = single_spaced(cells(at).next().unwrap_or_default());
        bail!(
            "the assignment is graded on a scale ({items}), and points cannot be put on one; \
            set its grade type to Point in Moodle, and download the worksheet again"
        );
    }
    let is_number = |cell: &str| !matches!(numbers::decimal(cell, None), Ok(None));
    let is_maximum = |at: usize| {
        shared(at).is_some_and(is_number)
            && cells(at - 1).all(|cell| ["", "-"].contains(&cell) || is_number(cell))
    };
    // Where everyone has one grade already, that column looks like the maximum too.
    let is_grade = |at: usize| at + 1 < titles.width() && is_maximum(at + 1);
    match Vec::from_iter((1..titles.width()).filter(|&at| is_maximum(at) && !is_grade(at)))[..] {
        [only] => Ok(only),
        _ => bail!(
            "it has no one column with a maximum grade; give the grading worksheet of an assignment that is graded in points, as it was downloaded"
        ),
    }
}

fn comments_column(titles: &Row) -> Option<usize> {
    (0..titles.width())
        .rfind(|&at| COMMENTS.iter().any(|word| title_key(titles.get(at)).contains(word)))
}

pub(super) fn target(book: &Gradebook, wanted: &Columns) -> Result<Target> {
    ensure!(wanted.extra.is_none(), invalid: "Moodle's extra credit goes in a file of its own; leave out " [ExtraColumn]);
    let (titles, maximum_at) =
        (book.titles(), maximum_column(&book.sheet, book.header, &book.students)?);
    // Moodle's import reads no other column as a grade.
    let grade = titles.find(&["grade"]).unwrap_or(maximum_at.saturating_sub(1));
    let open = Open { titles, columns: vec![grade], parts: |_| None };
    wanted.lab.as_ref().map(|title| open.titled(title, message!([Column]))).transpose()?;
    let mut stated = book
        .students
        .iter()
        .map(|student| (&book.sheet.rows[student.row], book.cell(student, maximum_at)))
        .filter(|(_, cell)| !cell.is_empty());
    let maximum =
        stated.next().context("its maximum grade is empty; download the worksheet again")?;
    let value = |cell| numbers::decimal(cell, None).ok();
    if let Some((row, other)) = stated.find(|(_, cell)| value(cell) != value(maximum.1)) {
        bail!(
            "line {}: the maximum grade is {other}, and above it {}; download the worksheet again",
            row.line,
            maximum.1
        );
    }
    let comments = comments_column(titles).filter(|&at| at > maximum_at);
    ensure!(
        comments.is_some() || !wanted.comments,
        "it has no column for comments; tick \"Feedback comments\" in the assignment's settings, and download the worksheet again"
    );
    Ok(Target {
        comments,
        other_columns: (0..titles.width()).collect(),
        ..Target::new(book, Some(grade).filter(|_| !wanted.extra_only), None, Some(maximum))?
    })
}

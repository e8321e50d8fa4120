//! Canvas: the names in its download, and its gradebook export.

use std::collections::HashSet;

use super::gradebook::{self, Claim, Gradebook, Student};
use super::target::{self, Columns, Target};
use super::{EXTRA_CREDIT_TITLE, System, Upload};
use crate::error::{Result, ensure};
use crate::import::people::{is_same_name, is_test_student, name_words};
use crate::message::{Message, message};
use crate::sheet::{Row, Sheet, numbers, title_key};
use crate::text::{counted, first_few};

/// Below it, `team_1_2_bot.wasm` is far likelier than a Canvas with so few files.
const MIN_ATTACHMENT_ID: u64 = 10;
const ANONYMOUS: &str = "anon";

/// `<name>[_LATE]_<id>_<attachment>_<file>`, where both the name and the file may hold numbers.
pub(super) fn readings(file_name: &str) -> Vec<Upload> {
    let words: Vec<&str> = file_name.split('_').collect();
    let is_late = |word: &&str| *word == "LATE";
    let reading = |id_at: usize| {
        let name = Vec::from_iter(words[..id_at].iter().copied().filter(|word| !is_late(word)));
        let attachment = words[id_at + 1].parse().ok();
        let file = words[id_at + 1 + usize::from(attachment.is_some())..].join("_");
        let (late, time) = (words[..id_at].iter().any(is_late), attachment.unwrap_or(0));
        // A quiz's is `<name><id>_question_<question>_<attachment>_<file>`.
        let upload = match &name[..] {
            [who @ .., "question"]
                if who.last().is_some_and(|word| word.ends_with(char::is_numeric)) =>
            {
                Upload::new(System::Canvas, &who.join("_"), None, &file)
            }
            _ => Upload::new(System::Canvas, &name.join("_"), Some(words[id_at]), &file),
        };
        Upload { late, time, ..upload }
    };
    let mut readings = Vec::from_iter(id_positions(&words).into_iter().map(reading));
    // The student's own name for a file can look like a quiz's too, but comes after the id.
    match readings.iter().min_by_key(|reading| reading.name.len()) {
        Some(quiz @ Upload { id: None, .. }) => readings = vec![quiz.clone()],
        _ => readings.retain(|reading| reading.id.is_some()),
    }
    readings
}

/// Canvas calls the second `bot.py` of a student `bot-1.py`.
pub(super) fn without_resubmission_number(file: &str) -> String {
    let Some((stem, extension)) = file.rsplit_once('.') else { return file.into() };
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
    format!("{}.{extension}", numbered.map_or(stem, |(base, _)| base))
}

/// The likeliest first.
fn id_positions(words: &[&str]) -> Vec<usize> {
    let id = |at: usize| -> Option<u64> {
        words
            .get(at)
            .filter(|word| numbers::is_digits(word) && !word.starts_with('0'))?
            .parse()
            .ok()
    };
    let has_file = |at: usize| at + 2 < words.len() && id(at + 1) >= Some(MIN_ATTACHMENT_ID);
    let is_typed_in = |at: usize| matches!(words.get(at + 1..), Some(["text.html" | "link.html"]));
    let anonymous = match words {
        [ANONYMOUS, ..] => Some(1),
        ["LATE", ANONYMOUS, ..] => Some(2),
        _ => None,
    };
    if let Some(at) = anonymous.filter(|&at| has_file(at) || is_typed_in(at)) {
        return vec![at];
    }
    let is_day = |word: &str| {
        word.split('.').next().is_some_and(|day| day.len() == 2 && numbers::is_digits(day))
    };
    let is_year = |at: usize| matches!(id(at), Some(2000..=2099));
    let is_date =
        |at: usize| is_year(at) && matches!(id(at + 1), Some(1..=12)) && is_day(words[at + 2]);
    let is_place =
        |&at: &usize| id(at).is_some() && (has_file(at) && !is_date(at) || is_typed_in(at));
    let mut places = Vec::from_iter((1..words.len()).filter(is_place));
    // Canvas takes `_7_` out of a name, so a number in a name is its last word. A short one or a
    // year, before two that rise, likely is that, as in `team_7_1001_5001_bot.wasm`.
    match places[..] {
        [first, ..] if words[first - 1] == "LATE" => places.truncate(1),
        [first, second, ..]
            if second == first + 1
                && (words[first].len() < 4 || is_year(first))
                && (id(second + 1) > id(second) || is_typed_in(second)) =>
        {
            places.swap(0, 1)
        }
        _ => {}
    }
    places
}

/// Leaves only the reading that fits, wherever the gradebook and the other files show one.
pub(super) fn settle(book: &Gradebook, files: &mut [&mut Vec<Upload>]) {
    let student = |upload: &Upload| book.directory.with_id(upload.id.as_ref()?);
    let is_named = |upload: &Upload| {
        student(upload)
            .is_some_and(|at| is_same_name(&upload.name, &book.directory.people[at].name))
    };
    let narrow = |files: &mut [&mut Vec<Upload>], fits: &dyn Fn(&Upload) -> bool| {
        for readings in
            files.iter_mut().filter(|readings| readings.len() > 1 && readings.iter().any(fits))
        {
            readings.retain(fits);
        }
    };
    narrow(files, &is_named);
    let settled =
        || files.iter().filter(|readings| readings.len() == 1).map(|readings| &readings[0]);
    let owners: HashSet<String> = settled().map(Upload::entry_name).collect();
    // The files of one assignment were uploaded at about one time, so their ids are alike.
    let attachments = || settled().map(|upload| upload.time).filter(|&id| id > 0);
    let near =
        attachments().min().unwrap_or(0) / 2..=attachments().max().unwrap_or(0).saturating_mul(2);
    narrow(files, &|upload| owners.contains(&upload.entry_name()));
    narrow(files, &|upload| upload.time > 0 && near.contains(&upload.time));
    narrow(files, &|upload| student(upload).is_some());
    for readings in
        files.iter_mut().filter(|readings| readings.iter().all(|one| student(one).is_none()))
    {
        readings.truncate(1);
    }
}

pub(super) fn claims(book: &Gradebook, uploads: &[&Upload]) -> Result<Vec<Claim>> {
    let is_code = |upload: &&Upload| {
        upload.id.as_ref().is_some_and(|id| book.directory.with_id(id).is_none())
    };
    let anonymous =
        Vec::from_iter(uploads.iter().copied().filter(|upload| upload.name == ANONYMOUS));
    ensure!(
        !anonymous.iter().any(|upload| !upload.id.as_deref().is_some_and(numbers::is_digits))
            && (anonymous.is_empty() || !anonymous.iter().all(is_code)),
        "the files are named for anonymous grading, with codes that no export holds; \
        turn that off or post the grades, and download the submissions again"
    );
    let claim = |upload: &&Upload| match &upload.id {
        Some(id) => Claim::of(book.directory.with_id(id)),
        None => quiz_claim(book, &upload.name),
    };
    Ok(uploads.iter().map(claim).collect())
}

/// The name and the id are run together, and the name may end in digits.
fn quiz_claim(book: &Gradebook, both: &str) -> Claim {
    let digits = both.trim_end_matches(|c: char| c.is_ascii_digit()).len()..both.len();
    let fits = |at: usize| {
        let student = book.directory.with_id(&both[at..])?;
        is_same_name(&both[..at], &book.directory.people[student].name).then_some(student)
    };
    match Vec::from_iter(digits.filter_map(fits))[..] {
        [student] => Claim::of([student]),
        _ => Claim::nobody(
            "it is a quiz upload, whose name and id fit no one student; rename the file LOGIN.wasm",
        ),
    }
}

/// A group's file has the group's name and one member's id, and the export does not list the others.
/// A student who changed their name is told from a group by the part that stayed.
pub(super) fn check_no_groups(book: &Gradebook, uploads: &[&Upload]) -> Result<()> {
    let student = |upload: &Upload| book.directory.with_id(upload.id.as_ref()?);
    let is_groups = |upload: &&&Upload| {
        let letters = name_words(&upload.name).concat();
        let is_in_name = |word: &String| {
            word.contains(char::is_alphabetic)
                && (letters.contains(word) || word.starts_with(&letters))
        };
        upload.name != ANONYMOUS
            && student(upload).is_some_and(|at| {
                let name = &book.directory.people[at].name;
                !is_same_name(&upload.name, name)
                    && !name_words(name).iter().filter(|word| word.len() > 1).any(is_in_name)
            })
    };
    let names = Vec::from_iter(uploads.iter().filter(is_groups).map(|upload| upload.name.as_str()));
    let uploaders = HashSet::<_>::from_iter(uploads.iter().filter_map(|upload| student(upload)));
    let mut people = book.directory.people.iter().enumerate();
    let (count, shown) =
        (counted(names.len(), "submission is", "submissions are"), first_few(&names));
    ensure!(
    names.is_empty() || people.all(|(at, person)| uploaders.contains(&at) || is_test_student(person)),
    invalid: "{count} named as a group's is ({shown}), and the gradebook does not say who else is in it; \
    download the groups' CSV from Canvas's People page, and give it to " [TeamsFile]
    );
    Ok(())
}

/// The title and the id in `Title (id)`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then_some((title.trim(), id))
}

pub(super) fn is_header(header: &Row) -> bool {
    let has_assignments = header.values().any(|title| assignment(title).is_some());
    header.find(&["id"]).is_some() && (has_assignments || header.find(&["section"]).is_some())
}

pub(super) fn students(sheet: &Sheet, header: usize) -> Result<Vec<Student>> {
    let titles = &sheet.rows[header];
    let (id, name) = (titles.find(&["id"]).unwrap_or(0), titles.find(&["student"]).unwrap_or(0));
    gradebook::students(sheet, header, id, Some(name), numbers::id)
}

pub(super) fn target(book: &Gradebook, wanted: &Columns) -> Result<Target> {
    let (rows, titles) = (&book.sheet.rows, book.titles());
    let points_row =
        (book.header..rows.len()).find(|&at| rows[at].find(&["pointspossible"]).is_some());
    // A total's title may end in a grading period, which can look like an assignment's id.
    let is_total = |at: usize| {
        let key = title_key(titles.get(at).split(" (").next().unwrap_or_default());
        let ends_so = |kind| {
            ["score", "points", "grade"].iter().any(|end| key.ends_with(&format!("{kind}{end}")))
        };
        match points_row.map(|row| rows[row].get(at)).filter(|cell| !cell.is_empty()) {
            Some(cell) if cell.starts_with('(') => true,
            Some(_) if assignment(titles.get(at)).is_some() => false,
            _ => ["current", "final", "override"].into_iter().any(ends_so),
        }
    };
    let after_students = titles.find(&["section", "id"]).map_or(0, |at| at + 1);
    let is_open = |&at: &usize| {
        !is_total(at)
            && (assignment(titles.get(at)).is_some()
                || at >= after_students && !titles.get(at).is_empty())
    };
    let open = target::Open {
        titles,
        columns: (0..titles.width()).filter(is_open).collect(),
        parts: assignment,
    };
    let extra_column = match &wanted.extra {
        Some(title) => open.titled(title, message!([ExtraColumn]))?,
        None => open.titled(EXTRA_CREDIT_TITLE, Message::default()).unwrap_or(book.width()),
    };
    let column = open.lab(wanted, Some(extra_column))?;
    if let Some(column) = column {
        let is_verdict = |row: &Student| {
            ["complete", "incomplete"].contains(&&*title_key(book.cell(row, column)))
        };
        ensure!(
            !book.students.iter().any(is_verdict),
            "{:?} is graded Complete/Incomplete, and Canvas takes any score above 0 as complete; \
            show its grade as points, and export again",
            titles.get(column)
        );
    }
    let maximum = points_row.zip(column).map(|(row, column)| (&rows[row], rows[row].get(column)));
    let mut target = Target::new(book, column, Some(extra_column), maximum)?;
    // These titles may be translated.
    target.other_columns.extend(0..after_students);
    Ok(Target { points_row, ..target })
}

//! Brightspace: the names in its download, and its export of grades.

use super::gradebook::{Claim, Gradebook};
use super::target::{Columns, Open, Target};
use super::upload::{self, from_each_part};
use super::{System, Upload};
use crate::error::Result;
use crate::import::people::is_same_name;
use crate::sheet::Row;
use crate::sheet::numbers::is_digits;

const DASH: &str = " - ";

/// `<user>-<assignment> - [username ]<name> - Sep 7, 2025 516 PM`, then `/` or a dash, then the file.
pub(super) fn upload(path: &str) -> Option<Upload> {
    from_each_part(path).find_map(|rest| {
        let (ids, rest) = rest.split_once(DASH)?;
        let (user, _) = ids
            .split_once('-')
            .filter(|(user, assignment)| is_digits(user) && is_digits(assignment))?;
        let (part, inside) = rest.split_once('/').unwrap_or((rest, ""));
        // Some schools have no space before the dash that follows the name.
        let (name, time, own) = part.match_indices("- ").find_map(|(at, dash)| {
            let after = &part[at + dash.len()..];
            let (date, own) = after.split_once(DASH).unwrap_or((after, ""));
            Some((part[..at].trim_end(), time(date)?, own))
        })?;
        let file = if own.is_empty() || inside.is_empty() {
            [own, inside].concat()
        } else {
            format!("{own}/{inside}")
        };
        Some(Upload { time, ..Upload::new(System::Brightspace, name, Some(user), &file) })
    })
}

/// A file's name has lost the colon of its time.
fn time(text: &str) -> Option<u64> {
    let mut words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
    let clock = words.get_mut(3)?;
    *clock = format!("{:0>4}", clock.replace([':', '_'], ""));
    let dates = ["%b %d, %Y", "%B %d, %Y", "%d %b %Y", "%d %B %Y", "%d %b, %Y", "%d %B, %Y"];
    let formats = dates.map(|date| [format!("{date} %I%M %p"), format!("{date} %H%M")]).concat();
    upload::time(&words.join(" "), &Vec::from_iter(formats.iter().map(String::as_str)))
}

/// The download's id is not in the export, so this goes by the username, or by a name that one student has.
pub(super) fn claims(book: &Gradebook, uploads: &[&Upload]) -> Vec<Claim> {
    const FIX: &str = "move the bot out of its folder as USERNAME.wasm";
    let first_word = |upload: &Upload| {
        let (word, name) = upload.name.split_once(' ')?;
        let is_like_name = word.starts_with(char::is_uppercase) && !word.contains(char::is_numeric);
        Some((book.directory.with_id(&word.to_lowercase())?, name.to_owned(), is_like_name))
    };
    // One student's first name may be another's username.
    let sure = uploads
        .iter()
        .filter_map(|upload| first_word(upload))
        .filter(|(.., is_like_name)| !is_like_name);
    let has_usernames = 2 * sure.count() > uploads.len();
    // Some schools put their own id for the student after the name.
    let by_school_id = |upload: &Upload| {
        let (name, id) = upload.name.rsplit_once(' ').filter(|(_, id)| is_digits(id))?;
        let is_named =
            |&at: &usize| book.students[at].name.as_ref().is_none_or(|own| is_same_name(name, own));
        book.directory.with_alias(id).iter().copied().find(is_named)
    };
    let claim = |upload: &&Upload| match first_word(upload) {
        _ if let Some(student) = by_school_id(upload) => Claim::of([student]),
        Some((student, name, _))
            if let Some(own) = &book.students[student].name
                && is_same_name(&name, own) =>
        {
            Claim::of([student])
        }
        Some((student, ..)) if book.students[student].name.is_none() => match has_usernames {
            true => Claim::of([student]),
            false => Claim::nobody(
                "its first word may be a name or a username; export the grades again, with the students' names",
            ),
        },
        _ => Claim::of_one(book, &book.directory.find(&upload.name), FIX),
    };
    uploads.iter().map(claim).collect()
}

/// The title in `Title Points Grade <Numeric MaxPoints:100>`, twice, since it has no id.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let title = &header[..header.to_ascii_lowercase().find(" points grade")?];
    Some((title, title))
}

pub(super) fn is_header(header: &Row) -> bool {
    header.find(&["endoflineindicator"]).is_some()
        && header.find(&["username", "orgdefinedid"]).is_some()
}

pub(super) fn target(book: &Gradebook, wanted: &Columns) -> Result<Target> {
    let titles = book.titles();
    let is_open = |&at: &usize| {
        let title = titles.get(at);
        assignment(title).is_some()
            && (title.to_lowercase().contains("<numeric") || !title.contains('<'))
    };
    let open =
        Open { titles, columns: (0..titles.width()).filter(is_open).collect(), parts: assignment };
    let extra = open.extra(wanted)?;
    let column = open.lab(wanted, extra)?;
    let title = column.map_or("", |at| titles.get(at)).to_lowercase();
    let points = title.split_once("maxpoints:").and_then(|(_, rest)| rest.split([' ', '>']).next());
    Target::new(book, column, extra, points.map(|text| (titles, text)))
}

//! Blackboard: the names in its download, and its Grade Center export.

use super::gradebook::{Claim, Gradebook};
use super::target::{Columns, Open, Target};
use super::upload::{self, from_each_part};
use super::{System, Upload};
use crate::error::{Result, ensure};
use crate::sheet::Row;

const MARK: &str = "_attempt_";
const TIME_BYTES: usize = "2026-03-01-09-00-00".len();

/// `<assignment>_<username>_attempt_<time>_<file>`, and the same with `.txt` for the attempt itself.
/// Both may hold underscores, so the upload's name is the two together.
pub(super) fn upload(path: &str) -> Option<Upload> {
    from_each_part(path).find_map(|rest| {
        rest.split('/').next()?.match_indices(MARK).find_map(|(at, _)| {
            let (time, file) = rest[at + MARK.len()..].split_at_checked(TIME_BYTES)?;
            let time = upload::time(time, &["%Y-%m-%d-%H-%M-%S"])?;
            let file = if file == ".txt" { "" } else { file.strip_prefix('_')? };
            Some(Upload { time, ..Upload::new(System::Blackboard, &rest[..at], None, file) })
        })
    })
}

/// What follows each underscore within the first `shared` bytes.
pub(super) fn usernames(name: &str, shared: usize) -> impl Iterator<Item = &str> {
    name.match_indices('_').filter(move |&(at, _)| at < shared).map(|(at, _)| &name[at + 1..])
}

/// The assignment's title is the same in every name, so a username starts within what they share.
pub(super) fn claims(book: &Gradebook, uploads: &[&Upload]) -> Vec<Claim> {
    let shared_with_first = |upload: &&Upload| {
        upload.name.bytes().zip(uploads[0].name.bytes()).take_while(|(a, b)| a == b).count()
    };
    let shared = uploads.iter().map(shared_with_first).min().unwrap_or(0);
    let claim = |upload: &&Upload| {
        let known = usernames(&upload.name, shared)
            .filter_map(|username| book.directory.with_id(&username.to_lowercase()));
        let mut claim =
            Claim::of_one(book, &Vec::from_iter(known), "rename the file USERNAME.wasm");
        if let ([student], 1) = (&claim.students[..], uploads.len()) {
            let (id, parts) = (&book.students[*student].id, |name: &str| name.split('_').count());
            claim.remark = (parts(&upload.name) > parts(id) + 1).then(|| {
                format!("no other upload shows where the assignment's title ends; check that the username is {id}")
            });
        }
        claim
    };
    uploads.iter().map(claim).collect()
}

/// The title and the id in `Title [Total Pts: 100 Score] |12345`.
fn assignment(header: &str) -> Option<(&str, &str)> {
    let (title, rest) = header.rsplit_once(" [")?;
    Some((title, rest.split_once(']')?.1.trim().strip_prefix('|')?))
}

pub(super) fn is_header(header: &Row) -> bool {
    header.find(&["username"]).is_some()
        && (header.values().any(|title| assignment(title).is_some())
            || header.find(&["lastaccess"]).is_some())
}

pub(super) fn target(book: &Gradebook, wanted: &Columns) -> Result<Target> {
    let titles = book.titles();
    // A total is out of "up to" so many points.
    let is_open = |&at: &usize| {
        assignment(titles.get(at)).is_some() && !titles.get(at).to_lowercase().contains(": up to ")
    };
    let open =
        Open { titles, columns: (0..titles.width()).filter(is_open).collect(), parts: assignment };
    let extra = open.extra(wanted)?;
    let column = open.lab(wanted, extra)?;
    let points =
        |at: usize| match Vec::from_iter(titles.get(at).rsplit_once(": ")?.1.split([' ', ']']))[..]
        {
            [points, display, ..]
                if display.is_empty() || display.eq_ignore_ascii_case("score") =>
            {
                Some(points)
            }
            _ => None,
        };
    for at in column.into_iter().chain(extra) {
        ensure!(
            points(at).is_some(),
            "{:?} is not shown as a score; set its primary display to Score, and export again",
            titles.get(at)
        );
    }
    Target::new(book, column, extra, column.and_then(points).map(|text| (titles, text)))
}

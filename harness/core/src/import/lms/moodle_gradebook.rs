//! Moodle's export of a whole course's grades. It has no participant ids, so a download is joined
//! to it by name.

use super::Upload;
use super::gradebook::{self, Claim, Gradebook, Student};
use super::target::{Columns, Open, Target};
use crate::error::{Context, Result, ensure};
use crate::sheet::{Row, Sheet};

/// The title in `Assignment: Title (Real)`, with its kind and without.
fn item(header: &str) -> Option<(&str, &str)> {
    let (title, _) =
        header.rsplit_once(' ').filter(|(_, end)| end.eq_ignore_ascii_case("(Real)"))?;
    Some((title, title.split_once(": ").map_or(title, |(_, own)| own)))
}

pub(super) fn is_header(header: &Row) -> bool {
    header.find(&["firstname"]).is_some()
        && (header.find(&["lastdownloadedfromthiscourse"]).is_some()
            || header.values().any(|title| item(title).is_some()))
}

pub(super) fn students(sheet: &Sheet, header: usize) -> Result<Vec<Student>> {
    let id_at = sheet.rows[header].find(&["emailaddress", "idnumber", "username"]).context(
        "it has no email addresses and no ID numbers; have them shown (Moodle's \"Show user identity\"), and export again",
    )?;
    gradebook::students(sheet, header, id_at, None, |cell| {
        Some(cell.to_lowercase()).filter(|id| !id.is_empty())
    })
}

pub(super) fn claims(book: &Gradebook, uploads: &[&Upload]) -> Vec<Claim> {
    const FIX: &str = "give the assignment's grading worksheet instead, or move the bot out of its folder as ADDRESS.wasm";
    let claim = |upload: &&Upload| match upload.id {
        Some(_) => Claim::of_one(book, &book.directory.find(&upload.name), FIX),
        None => Claim::nobody(format!("it is from a student who is in no group; {FIX}")),
    };
    uploads.iter().map(claim).collect()
}

pub(super) fn check_no_groups(book: &Gradebook, uploads: &[&Upload]) -> Result<()> {
    let named = uploads.iter().filter(|upload| !book.directory.find(&upload.name).is_empty());
    ensure!(
        2 * named.count() >= uploads.len(),
        invalid: "most folders are named for no student, as a group's is; download the table on Moodle's Participants page, and give it to " [TeamsFile]
    );
    Ok(())
}

pub(super) fn target(book: &Gradebook, wanted: &Columns) -> Result<Target> {
    let titles = book.titles();
    let is_open =
        |&at: &usize| item(titles.get(at)).is_some_and(|(title, _)| !title.ends_with(" total"));
    let open = Open { titles, columns: (0..titles.width()).filter(is_open).collect(), parts: item };
    let extra = open.extra(wanted)?;
    Target::new(book, open.lab(wanted, extra)?, extra, None)
}

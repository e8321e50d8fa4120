//! Gives each row of an overrides sheet to the one entry that it is about.

use std::collections::HashSet;
use std::path::Path;

use super::find::{Finder, Meant};
use super::people::overrides::{self, Names, Override};
use crate::bots::Source;
use crate::class::{Attempt, Class, Entry, File, PersonId, SetPoints};
use crate::contest::hundredths;
use crate::error::{Context, Result, bail, ensure};
use crate::progress::Progress;
use crate::sheet::SheetFile;
use crate::text::{composed, first_few};
use crate::tournament::kept_file;

/// An entry's place, and the one among its several people who was named.
type Subject = (usize, Option<PersonId>);

/// What the sheet sets takes the place of what the class came with.
pub fn decide(class: &mut Class, sheet: &SheetFile, progress: &dyn Progress) -> Result<()> {
    let (finder, mut set) = (Finder::new(class), HashSet::new());
    let mut apply_all = || {
        overrides::read(sheet, progress)?.iter().try_for_each(|row| {
            let applied = subject(class, &finder, &row.who)
                .and_then(|subject| apply(class, subject, row, sheet.folder.as_deref(), &mut set));
            applied.with_context(|| format!("line {}", row.line))
        })
    };
    apply_all().with_context(|| format!("cannot use the sheet of overrides {}", sheet.name))?;
    class.entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(())
}

fn apply(
    class: &mut Class,
    (at, member): Subject,
    row: &Override,
    folder: Option<&Path>,
    set: &mut HashSet<(Subject, &str)>,
) -> Result<()> {
    let name = member.map_or(class.entries[at].name.clone(), |id| class.person(id).to_string());
    let (entry, reason) = (&mut class.entries[at], row.reason.clone());
    ensure!(
        member.is_none() || (row.file.is_none() && !row.is_excused),
        "{name} shares the bot of {0}, so its file and its lateness are decided for all; name {0} in a column titled team",
        entry.name
    );
    for (what, is_set) in [("the file", row.file.is_some()), ("the points", row.points.is_some())] {
        ensure!(
            !is_set || set.insert(((at, member), what)),
            "an earlier row sets {what} of {name} too; keep one"
        );
    }
    if let Some(file) = &row.file {
        entry.decision.file = Some(named_file(entry, file, folder)?);
        entry.notes.push(format!("{file} counts, by an override: {reason}").into());
    }
    if row.is_excused {
        entry.decision.excuse = Some(reason.clone());
    }
    if let Some(points) = row.points.map(hundredths) {
        let points = SetPoints { name, points, reason };
        match member {
            Some(member) => entry.decision.member_points.insert(member, points),
            None => entry.decision.points.replace(points),
        };
    }
    Ok(())
}

/// Cells such as a name, an id and a team must agree. A student who is in no entry gets one here.
fn subject(class: &mut Class, finder: &Finder, cells: &[(Names, String)]) -> Result<Subject> {
    let mut known: Option<Subject> = None;
    for (names, cell) in cells {
        let (at, member) = match finder.find(class, cell, *names)? {
            Meant::Entry(at) => (at, None),
            Meant::Person(id, Some(at)) => (at, class.entries[at].is_shared().then_some(id)),
            Meant::Person(person, None) => {
                let id = class.entries.iter().map(|entry| entry.id + 1).max().unwrap_or(0);
                let name = class.person(person).to_string();
                ensure!(
                    class.entries.iter().all(|entry| entry.name != name),
                    "{name} is a student, and an entry that is not theirs; rename the entry"
                );
                class.entries.push(Entry { id, name, members: vec![person], ..Entry::default() });
                (class.entries.len() - 1, None)
            }
        };
        let (first, earlier) = known.unwrap_or((at, member));
        ensure!(
            first == at && earlier.zip(member).is_none_or(|(a, b)| a == b),
            "{} and {cell} are not the same student or team; correct one",
            cells[0].1
        );
        known = Some((at, earlier.or(member)));
    }
    known.context("it names nobody")
}

/// `name` is that of a file that was handed in or, if it starts with a dot or at the root, one on disk.
fn named_file(entry: &Entry, name: &str, folder: Option<&Path>) -> Result<Attempt> {
    let handed_in =
        entry.attempts.iter().flat_map(|at| at.files.iter().map(|file| (file, at.late)));
    let bots = Vec::from_iter(handed_in.filter(|(file, _)| file.may_be_bot));
    if name.starts_with("./") || name.starts_with("../") || Path::new(name).is_absolute() {
        let folder = folder.context("a sheet that was uploaded cannot name a file on a disk; hand that file in for the team, or set its points")?;
        // It stands for their bots, so a teammate's report does not count.
        let late = bots.iter().map(|&(_, late)| late).max();
        let late = late.unwrap_or_else(|| entry.attempts.iter().any(|attempt| attempt.late));
        return Ok(Attempt::of(
            File::of_bot(
                name.into(),
                Source::File(kept_file(folder, name).unwrap_or(folder.join(name))).read(None)?,
            ),
            late,
        ));
    }
    let wanted = composed(name);
    let ends_so = |path: &str, starts: &[char]| {
        path.strip_suffix(&wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with(starts))
    };
    let fitting =
        |fits: &dyn Fn(&File) -> bool| Vec::from_iter(bots.iter().filter(|(file, _)| fits(file)));
    let tries = [
        fitting(&|file| file.name == wanted),
        fitting(&|file| file.own_name == wanted && ends_so(&file.name, &['/', '_', ' '])),
        fitting(&|file| ends_so(&file.name, &['/']) || ends_so(&file.own_name, &['/'])),
        fitting(&|file| ends_so(&file.name, &['_'])),
    ];
    let names = |files: &[&(&File, bool)]| {
        first_few(&Vec::from_iter(files.iter().map(|(file, _)| &file.name)))
    };
    match tries.into_iter().find(|files| !files.is_empty()).unwrap_or_default()[..] {
        [&(file, late)] => {
            // It is not late if the same bytes were also handed in on time.
            let bytes = |file: &File| (file.read)().ok().map(|bot| bot.bytes);
            let is_copy = |&(other, late): &(&File, bool)| {
                !late && bytes(other).is_some_and(|same| Some(same) == bytes(file))
            };
            Ok(Attempt::of(file.clone(), late && !bots.iter().any(is_copy)))
        }
        [] => {
            let own = if bots.is_empty() {
                String::new()
            } else {
                format!("choose from {}, or ", names(&fitting(&|_| true)))
            };
            bail!(
                "{} handed in no bot {name}; {own}start with ./ to name a file beside this sheet",
                entry.name
            )
        }
        ref several => bail!("{name} could be several files; write one of {}", names(several)),
    }
}

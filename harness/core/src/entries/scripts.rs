//! Which `.py` files are bots, and which entry each belongs to.

use std::collections::BTreeMap;

use super::archive::{Archive, Member};
use super::location::Location;
use super::{Entry, names};
use crate::bots::script::{self, MAX_SCRIPT_BYTES};
use crate::bots::{Format, Rejection};

/// In one submitted zip. Each must be read to know whether it is a bot.
const MAX_SCRIPTS: usize = 200;
const MAX_READ_BYTES: u64 = MAX_SCRIPT_BYTES as u64 + 1;

/// One that cannot be read may be a bot.
pub(super) fn may_be_bot(location: &Result<Location, Rejection>) -> bool {
    let read = location.as_ref().ok().and_then(|it| it.read(MAX_READ_BYTES).ok());
    read.is_none_or(|bytes| !script::games_of(&bytes).is_empty())
}

/// By member's index. They are read while the zip is open, since opening it for each would be slow.
pub(super) fn read_all(
    zip: &mut Archive,
    members: &[Member],
) -> BTreeMap<usize, Result<Location, Rejection>> {
    let mut scripts = Vec::from_iter(members.iter().filter(|member| {
        Format::of_path(&member.path) == Some(Format::Python) && !names::is_ignored(&member.path)
    }));
    scripts.sort_by_key(|member| member.path.matches('/').count());
    let read = |(count, member): (usize, &Member)| {
        let bytes = match count {
            0..MAX_SCRIPTS => zip.read(member.index, MAX_READ_BYTES),
            _ => Err(Rejection::Unopened(format!(
                "it is past the limit of {MAX_SCRIPTS} Python files in a zip; hand in the bot alone"
            ))),
        };
        (member.index, bytes.map(|bytes| Location::Memory(bytes.into())))
    };
    scripts.into_iter().enumerate().map(read).collect()
}

/// `a.py` beside `a.wasm` is one more file of the entry `a`.
pub(super) fn join_those_of_one_name(entries: Vec<Entry>) -> Vec<Entry> {
    join_by(entries, |entry| entry.name.clone())
}

/// Outside a course system, each file is an entry until the gradebook says whose it is.
pub(super) fn join_those_of_one_student(entries: Vec<Entry>) -> Vec<Entry> {
    join_by(entries, |entry| entry.owner.people.clone())
}

/// A loose script joins the first other entry that has its key.
fn join_by<K: Ord>(entries: Vec<Entry>, key: impl Fn(&Entry) -> K) -> Vec<Entry> {
    let is_loose_script = |entry: &Entry| {
        entry.owner.upload.is_none()
            && names::stem(&entry.name, "zip").is_none()
            && Format::of_path(entry.file()) == Some(Format::Python)
    };
    let (mut scripts, mut joined): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(is_loose_script);
    scripts.sort_by_key(Entry::is_backup);
    let mut places = BTreeMap::new();
    for (at, entry) in joined.iter().enumerate().filter(|(_, it)| it.owner.upload.is_none()) {
        places.entry(key(entry)).or_insert(at);
    }
    for script in scripts {
        let at = *places.entry(key(&script)).or_insert(joined.len());
        match joined.get_mut(at) {
            Some(entry) => entry.files.extend(script.files),
            None => joined.push(script),
        }
    }
    joined
}

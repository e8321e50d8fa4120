//! Gradescope's export: a folder for each submission, and a file that says whose each is.

use std::collections::BTreeMap;

use yaml_rust2::{Yaml, YamlLoader};

use super::listing::{Found, Kind};
use super::{gather, names};
use crate::class::{Class, Entry, Person};
use crate::error::{Context, Result, ensure};
use crate::submissions::HISTORY_FOLDER;

const METADATA: &str = "submission_metadata.yml";
/// It also holds the results of every earlier submission.
const MAX_MIB: u64 = 128;

/// `None` if these files are no such export. If they are, it takes them.
pub(super) fn read(name: &str, found: &mut Vec<Found>) -> Result<Option<Class>> {
    // A student's own files lie deeper, or in a folder that a course system named.
    let is_metadata = |file: &&Found| {
        names::file_name(&file.path) == METADATA && names::upload(&file.path).is_none()
    };
    let metadata = found.iter().filter(is_metadata).min_by_key(|file| file.path.len());
    let Some(Found { path, kind: Kind::File { bytes, location: Ok(location) } }) = metadata else {
        return Ok(None);
    };
    let top = path[..path.len() - METADATA.len()].to_owned();
    let is_outside = |file: &Found| {
        matches!(file.kind, Kind::File { .. })
            && !file.path.starts_with(&top)
            && !names::is_ignored(&file.path)
    };
    if found.iter().any(|file| is_outside(file) || file.path.starts_with(HISTORY_FOLDER)) {
        return Ok(None);
    }
    ensure!(*bytes <= MAX_MIB << 20, "{path} is over {MAX_MIB} MiB, which is the limit");
    let damaged = || format!("cannot read {METADATA} in {name}; export the submissions again");
    let documents =
        YamlLoader::load_from_str(&location.read_text(MAX_MIB << 20).with_context(damaged)?)
            .ok()
            .with_context(damaged)?;
    let listed = documents.first().and_then(Yaml::as_hash).with_context(damaged)?;
    ensure!(listed.len() <= gather::MAX_ENTRIES, "{name} holds too many submissions; split it");

    let mut folders: BTreeMap<String, Vec<Found>> = BTreeMap::new();
    for Found { path, kind } in std::mem::take(found) {
        if let Some((folder, own)) = path.strip_prefix(&top).and_then(|rest| rest.split_once('/')) {
            folders.entry(folder.into()).or_default().push(Found { path: own.into(), kind });
        }
    }
    let (mut people, mut entries) = (Vec::new(), Vec::new());
    for (folder, keys) in listed {
        let (folder, submitters) =
            folder.as_str().zip(keys[":submitters"].as_vec()).with_context(damaged)?;
        let first = people.len();
        people.extend((first as i64..).zip(submitters).map(|(id, keys)| person(id, keys)));
        let names = Vec::from_iter(people[first..].iter().map(|person| person.name.as_str()));
        let entry_name =
            format!("{}_{}", names.join(" & "), folder.trim_start_matches("submission_"));
        let files = folders.remove(folder).with_context(|| {
            format!("{name} lacks the folder {folder}; export the submissions again")
        })?;
        let entry = gather::of_one_author(&entry_name, files).into_entry(entries.len());
        let members = people[first..].iter().map(|person| person.id).collect();
        entries.push(Entry { members, is_loose: false, ..entry });
    }
    Class::new(name.into(), people, entries).map(Some)
}

fn person(id: i64, keys: &Yaml) -> Person {
    let text = |key: &str| match &keys[key] {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        number => number.as_i64().map(|number| number.to_string()),
    };
    let aliases = Vec::from_iter([":email", ":sid"].into_iter().filter_map(text));
    let name = text(":name").or(aliases.first().cloned()).unwrap_or_default();
    Person { id, name, aliases, ..Person::default() }
}

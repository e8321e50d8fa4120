//! What a change of a lab's settings does, in words.

use std::collections::BTreeMap;

use super::{OpenLab, Tried};
use crate::clock;
use crate::error::Result;
use crate::results;
use crate::store::{Db, Settings};

/// For the instructor, before the change is made. `new` is the contest, if that changes.
pub(crate) fn redone(
    lab: &OpenLab,
    db: &Db<'_>,
    [old, wanted]: [&Settings; 2],
    new: Option<&Tried>,
) -> Result<Vec<&'static str>> {
    let mut all = Vec::new();
    let mut add = |is_so: bool, text| all.extend(is_so.then_some(text));
    add(
        old.name != wanted.name,
        "The lab's address changes, so links to it that you have given out stop working.",
    );
    add(old.is_open() && !wanted.is_open(), "Students can no longer see this lab.");
    if let Some(Tried { contest: new, ranks_fingerprint, .. }) = new {
        let held = lab.core.contest();
        let has_new_rules =
            (held.game, &held.rules) != (Some(new.game.unwrap_or_default()), &new.rules);
        add(has_new_rules, "The rules change, so the ladder is played again from the start.");
        add(
            !has_new_rules && (held.matches, held.matches_each) != (new.matches, new.matches_each),
            "The ladder plays the matches that it then lacks.",
        );
        add(
            db.has_document(results::GRADING_SUMMARY)?,
            "The class must be graded again before you can download its grades.",
        );
        add(old.is_released, "Until then, students go on seeing the grades that they have now.");
        let has_final = db.has_document(results::FINAL_SUMMARY)?;
        add(
            has_final && *ranks_fingerprint != lab.ranks_fingerprint,
            "The final must be played again before it gives extra credit.",
        );
    }
    Ok(all)
}

/// For the log, as is the next.
pub(crate) fn in_words([old, new]: [&Settings; 2]) -> Vec<String> {
    let switch = |old: bool, new: bool, [on, off]: [&str; 2]| {
        (old != new).then(|| if new { on } else { off }.to_owned())
    };
    let all = [
        (old.name != new.name).then(|| format!("renamed the lab {} to {}", old.name, new.name)),
        (old.opens != new.opens).then(|| {
            format!("changed the opening time to {}", clock::in_words(new.opens, &new.zone))
        }),
        switch(old.is_hidden, new.is_hidden, ["hid the lab", "stopped hiding the lab"]),
        switch(old.is_closed, new.is_closed, ["closed the hand-ins", "opened the hand-ins again"]),
        switch(
            old.is_finished,
            new.is_finished,
            ["marked the lab as finished", "marked the lab as not finished"],
        ),
    ];
    all.into_iter().flatten().collect()
}

/// Assistants read the log, so it never has the seed.
pub(crate) fn contest_in_words(old: &[(String, Vec<u8>)], new: &[(String, Vec<u8>)]) -> String {
    const MAX_VALUE_CHARS: usize = 80;
    let [before, after] = [old, new].map(|files| {
        let mut keys = BTreeMap::new();
        let table = files.last().and_then(|(_, text)| toml::from_slice(text).ok());
        flatten("", table.unwrap_or_default(), &mut keys);
        keys
    });
    let keys = before.keys().chain(after.keys().filter(|key| !before.contains_key(*key)));
    let changed = keys.filter(|key| before.get(*key) != after.get(*key)).map(|key| {
        let [old, new] =
            [&before, &after].map(|all| all.get(key).map_or("nothing", String::as_str));
        if key == "seed" {
            "the seed".into()
        } else {
            format!("{key} from {old:.MAX_VALUE_CHARS$} to {new:.MAX_VALUE_CHARS$}")
        }
    });
    let files = new
        .iter()
        .rev()
        .skip(1)
        .filter(|file| !old.contains(file))
        .map(|(name, _)| format!("the file {name}"));
    format!("changed {}", Vec::from_iter(changed.chain(files)).join("; "))
}

fn flatten(start: &str, table: toml::Table, keys: &mut BTreeMap<String, String>) {
    for (key, value) in table {
        match value {
            toml::Value::Table(inner) => flatten(&format!("{start}{key}."), inner, keys),
            value => _ = keys.insert(format!("{start}{key}"), value.to_string()),
        }
    }
}

//! From a contest file's text to a checked [`Contest`], keeping the place of every mistake.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;
use tank_games::Game;
use tank_games::atlas::Dictionary;
use tank_games::tank::{Preset, TankKeys};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::explain::Mistake;
use super::grading::{check_count, check_finalists, check_matches, check_percent};
use super::{CONTEST_VERSION, Contest, Opponent};
use crate::error::Result;

const DICTIONARY: &str = "rules.atlas.dictionary";

/// Paths in the text start from `folder`. If `is_confined`, those that a server reads must lead to files in it.
pub(crate) fn contest(text: &str, folder: &Path, is_confined: bool) -> Result<Contest, Mistake> {
    let mut root = DeTable::parse(text).map_err(|error| Mistake::of_syntax(&error, text))?;
    let table = root.get_mut();
    fold_keys(table)?;
    check_version(table)?;
    if let Some(seed) = table.get_mut("seed") {
        let written = &text[seed.span()];
        if matches!(seed.get_ref(), DeValue::Integer(_) | DeValue::Float(_) | DeValue::Datetime(_))
        {
            *seed.get_mut() = DeValue::String(written.into());
        }
    }
    if let Some(game) = table.get_mut("game")
        && let Some(name) = game.get_ref().as_str()
    {
        let known = name.trim().parse::<Game>().map_err(|why| Mistake::new(game.span(), why))?;
        *game.get_mut() = DeValue::String(known.name().into());
    }
    choose(table, "rules.tank.preset", Preset::ALL.map(Preset::name))?;
    choose(table, "rules.tank.start_guns", ["right", "random"])?;
    let (entries, teams) = (path_at(table, "entries", folder)?, path_at(table, "teams", folder)?);
    let (overrides, starter) =
        (path_at(table, "overrides", folder)?, path_at(table, "starter", folder)?);
    let written = Vec::from_iter(table.keys().map(|key| key.get_ref().to_string()));
    let has_chosen_rules = value_at(table, "rules.tank").is_some();
    let dictionary = path_at(table, DICTIONARY, folder)?;
    if dictionary.is_some()
        && let Some(value) = value_at(table, DICTIONARY)
    {
        *value.get_mut() = DeValue::Array(Default::default());
    }

    let mut contest = Contest::deserialize(toml::de::Deserializer::from(root.clone()))
        .map_err(|error| Mistake::of_shape(&error, root.get_ref()))?;
    (contest.entries, contest.teams, contest.overrides) = (entries, teams, overrides);
    (contest.starter, contest.written, contest.has_chosen_rules) =
        (starter, written, has_chosen_rules);
    for challenge in &mut contest.rubric.challenges {
        if let Some(Opponent::File(path)) = &mut challenge.opponent {
            *path = folder.join(&path);
        }
    }
    contest.tank_keys = tank_keys(&mut root)?;
    contest.has_own_fuel_factor = value_at(root.get_mut(), "rules.python_fuel_factor").is_some();
    contest.follow_preset_fuel();
    let mut at = |key: &str, message: String| {
        Mistake::new(value_at(root.get_mut(), key).map_or(0..0, |value| value.span()), message)
    };
    if is_confined {
        let opponents =
            contest.rubric.challenges.iter().filter_map(|challenge| match &challenge.opponent {
                Some(Opponent::File(path)) => Some(("rubric.challenges", Some(path))),
                _ => None,
            });
        for (key, path) in opponents
            .chain([("starter", contest.starter.as_ref()), (DICTIONARY, dictionary.as_ref())])
        {
            path.map(|path| check_within(path, folder))
                .transpose()
                .map_err(|message| at(key, message))?;
        }
    }
    let names = &mut contest.rules.atlas.dictionary;
    *names = read_dictionary(dictionary, names.take())
        .map_err(|error| at(DICTIONARY, format!("{error:#}")))?;
    check_values(&contest).map_err(|(key, message)| at(&key, message))?;
    Ok(contest)
}

fn check_within(path: &Path, folder: &Path) -> Result<(), String> {
    let own = path.strip_prefix(folder).unwrap_or(path);
    let goes_down =
        own.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    (goes_down && path.is_file()).then_some(()).ok_or_else(|| {
        format!("{} was not uploaded; upload a zip that has the contest file and the files that it names", own.display())
    })
}

/// Checks that the key, if it is there, has one of these words, and puts that in lower case.
fn choose(table: &mut DeTable<'_>, key: &str, words: [&'static str; 2]) -> Result<(), Mistake> {
    let Some(value) = value_at(table, key) else { return Ok(()) };
    let given = value.get_ref().as_str().unwrap_or_default().trim();
    let Some(word) = words.into_iter().find(|word| word.eq_ignore_ascii_case(given)) else {
        let [first, second] = words;
        return Err(Mistake::new(value.span(), format!("{key} must be {first:?} or {second:?}")));
    };
    *value.get_mut() = DeValue::String(word.into());
    Ok(())
}

fn tank_keys(root: &mut Spanned<DeTable<'_>>) -> Result<TankKeys, Mistake> {
    let Some(table) = value_at(root.get_mut(), "rules.tank").cloned() else {
        return Ok(TankKeys::default());
    };
    TankKeys::deserialize(toml::de::ValueDeserializer::from(table))
        .map_err(|error| Mistake::of_shape(&error, root.get_ref()))
}

/// `Max-Ticks` is `max_ticks`.
fn fold_keys(table: &mut DeTable<'_>) -> Result<(), Mistake> {
    for (key, mut value) in std::mem::take(table) {
        fold_keys_within(value.get_mut())?;
        let folded = key.get_ref().to_lowercase().replace(['-', ' '], "_");
        add(table, Spanned::new(key.span(), folded.into()), value)?;
    }
    Ok(())
}

/// `[Rules]` and `[rules.tank]` are two tables to TOML, and one here.
fn add<'i>(
    table: &mut DeTable<'i>,
    key: Spanned<DeString<'i>>,
    value: Spanned<DeValue<'i>>,
) -> Result<(), Mistake> {
    let Some(held) = table.get_mut(&key) else {
        table.insert(key, value);
        return Ok(());
    };
    match (held.get_mut(), value.into_inner()) {
        (DeValue::Table(held), DeValue::Table(more)) => {
            more.into_iter().try_for_each(|(key, value)| add(held, key, value))
        }
        _ => Err(Mistake::new(key.span(), format!("{} is set twice; keep one", key.get_ref()))),
    }
}

fn fold_keys_within(value: &mut DeValue<'_>) -> Result<(), Mistake> {
    match value {
        DeValue::Table(table) => fold_keys(table),
        DeValue::Array(items) => {
            items.iter_mut().try_for_each(|item| fold_keys_within(item.get_mut()))
        }
        _ => Ok(()),
    }
}

/// First of all, since a newer file may have keys that look like mistakes.
fn check_version(table: &DeTable<'_>) -> Result<(), Mistake> {
    let Some(version) = table.get("version") else { return Ok(()) };
    let number = version.get_ref().as_integer().and_then(|number| number.as_str().parse().ok());
    let message = match number {
        Some(1..=CONTEST_VERSION) => return Ok(()),
        Some(newer @ 1..) => format!(
            "it is in contest format {newer}, and this harness reads up to format {CONTEST_VERSION}; install a newer harness"
        ),
        _ => format!("version names the file's format; write version = {CONTEST_VERSION}"),
    };
    Err(Mistake::new(version.span(), message))
}

fn value_at<'a, 'i>(
    table: &'a mut DeTable<'i>,
    path: &str,
) -> Option<&'a mut Spanned<DeValue<'i>>> {
    let Some((first, rest)) = path.split_once('.') else { return table.get_mut(path) };
    match table.get_mut(first)?.get_mut() {
        DeValue::Table(inner) => value_at(inner, rest),
        _ => None,
    }
}

fn path_at(table: &mut DeTable<'_>, key: &str, folder: &Path) -> Result<Option<PathBuf>, Mistake> {
    let Some(value) = value_at(table, key) else { return Ok(None) };
    let span: Range<usize> = value.span();
    match value.get_ref().as_str() {
        None => Ok(None),
        Some("") => Err(Mistake::new(span, "the path is empty; write one, or take the line out")),
        Some(path) if path.contains(char::is_control) => Err(Mistake::of_backslash(span)),
        // A file that was written on Windows must work on the cluster too.
        Some(path) if !cfg!(windows) => Ok(Some(folder.join(path.replace('\\', "/")))),
        Some(path) => Ok(Some(folder.join(path))),
    }
}

/// A list that is written out gives the same rules as a file of the same names.
fn read_dictionary(
    path: Option<PathBuf>,
    names: Option<Vec<String>>,
) -> Result<Option<Vec<String>>> {
    if let Some(path) = path {
        return super::dictionary::read(&path).map(Some);
    }
    let Some(names) = names else { return Ok(None) };
    let dictionary = Dictionary::new(names.iter().map(String::as_str))?;
    Ok(Some(dictionary.places().iter().map(|place| place.name.clone()).collect()))
}

/// An error is the dotted key, and what is wrong with its value.
fn check_values(contest: &Contest) -> Result<(), (String, String)> {
    contest
        .rules
        .validate()
        .map_err(|error| (format!("rules.{}", error.key), error.to_string()))?;
    for (key, count, check) in [
        ("matches", contest.matches, check_matches as fn(_) -> _),
        ("matches_each", contest.sampling(), check_matches),
        ("finals", contest.finals, check_finalists),
        ("finals_matches", contest.finals_matches, check_matches),
    ] {
        if let Some(count) = count {
            check(count).map_err(|why| (key.into(), format!("{key} is {count}, but {why}")))?;
        }
    }
    let grading = toml::Table::try_from(&contest.grading).expect("it holds only numbers");
    for (key, value) in grading {
        let (value, checked) = match value.as_integer() {
            Some(matches) => (matches as f64, check_count(matches as f64)),
            None => {
                value.as_float().map_or((0.0, Ok(())), |percent| (percent, check_percent(percent)))
            }
        };
        checked.map_err(|why| {
            let link = if why.starts_with("must") { "but" } else { "which" };
            (format!("grading.{key}"), format!("{key} is {value}, {link} {why}"))
        })?;
    }
    Ok(())
}

//! Contest files.

pub mod dictionary;
mod dictionary_doubts;
mod explain;
mod grading;
mod late;
mod parse;
mod rubric;
pub mod seeds;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use grading::{Grading, MAX_FINALISTS, MAX_MATCHES, check_finalists, check_matches};
pub use late::Late;
pub(crate) use rubric::{Challenge, Draws, hundredths};
pub use rubric::{Opponent, Rubric};
pub use seeds::{PRACTICE_SEED, fresh_seed};
use serde::Deserialize;
use tank_arena::sha256_hex;
use tank_games::tank::{Preset, TankKeys};
use tank_games::{Game, Rules, Seed};
use toml_parser::lexer::TokenKind::{Dot, Equals, LeftCurlyBracket, LeftSquareBracket};

use crate::bots::{Format, Source};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::files::Input;
use crate::languages::with_plain_line_ends;
use crate::text;

/// The newest format of contest file. A file without a `version` has the first.
pub(crate) const CONTEST_VERSION: u32 = 1;
/// Has room for the longest dictionary, written out as a run's `rules.toml` has it.
const FILE: Input = Input {
    noun: "contest file",
    max_mib: 128,
    fix: "give a contest file, such as a run's rules.toml",
};
/// The longest dictionary has four for each name.
const MAX_TOKENS: u32 = 2_000_000;
const MAX_KEYS: u32 = 50_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    pub version: Option<u32>,
    pub game: Option<Game>,
    pub seed: Option<Seed>,
    /// A folder or a zip. Like every path here, it is resolved against the contest file's folder.
    pub entries: Option<PathBuf>,
    pub teams: Option<PathBuf>,
    /// The sheet of the instructor's decisions.
    pub overrides: Option<PathBuf>,
    /// The course's own starter.
    pub starter: Option<PathBuf>,
    /// For each pairing.
    pub matches: Option<u32>,
    /// For each bot, in a sampled round robin. 0 asks for the full one.
    pub matches_each: Option<u32>,
    /// So many of the best play on after the round robin. 0 is none.
    pub finals: Option<u32>,
    /// The most that one finalist plays.
    pub finals_matches: Option<u32>,
    pub qualify: bool,
    /// Entries that keep their lab credit, but are not ranked.
    pub disqualified: Vec<String>,
    pub rules: Rules,
    pub grading: Grading,
    pub rubric: Rubric,
    pub late: Late,
    /// `[rules.tank]` as the file has it, for [`Contest::set_preset`].
    #[serde(skip)]
    pub tank_keys: TankKeys,
    /// The keys and headings that stand at the top of its file.
    #[serde(skip)]
    pub written: Vec<String>,
    /// Whether somebody chose the tank rules, be they the defaults.
    #[serde(skip)]
    pub has_chosen_rules: bool,
    /// Whether `python_fuel_factor` is settled. If not, it follows the preset.
    #[serde(skip)]
    pub has_own_fuel_factor: bool,
}

impl Contest {
    pub fn read(path: &Path) -> Result<Self> {
        let text = &read_text(path)?;
        parse::contest(text, path.parent().unwrap_or(Path::new("")), false)
            .map_err(|mistake| mistake.explain(path, text))
    }

    /// For a file that came from a browser, and so may name only the files in `folder`.
    pub fn of_upload(bytes: &[u8], folder: &Path) -> Result<Self> {
        let shown = Path::new("the contest file");
        let text = &plain_text(&text::decode(bytes), shown)?;
        parse::contest(text, folder, true).map_err(|mistake| mistake.explain(shown, text))
    }

    /// The matches for each bot, if the round robin is sampled.
    pub fn sampling(&self) -> Option<u32> {
        self.matches_each.filter(|&each| each > 0)
    }

    pub fn is_written(&self, key: &str) -> bool {
        self.written.iter().any(|own| own == key)
    }

    /// Puts this preset in place of the file's own. It changes only defaults, so it gives back
    /// each of the file's keys that holds against it, as `max_ticks = 2000`.
    pub fn set_preset(&mut self, preset: Preset) -> Vec<String> {
        (self.tank_keys.preset, self.has_chosen_rules) = (preset, true);
        self.rules.tank = self.tank_keys.clone().into();
        self.follow_preset_fuel();
        let [own, plain, classic] = [&self.rules.tank, &preset.rules(), &Preset::Classic.rules()]
            .map(|rules| serde_json::json!(rules));
        let beacons = serde_json::json!(Preset::Beacons.rules());
        let written = toml::Table::try_from(&self.tank_keys).expect("it holds numbers and words");
        let holds = |key: &str| classic[key] != beacons[key] && own[key] != plain[key];
        let held = written.iter().filter(|(key, _)| holds(key));
        held.map(|(key, value)| format!("{key} = {value}")).collect()
    }

    fn follow_preset_fuel(&mut self) {
        if !self.has_own_fuel_factor {
            self.rules.python_fuel_factor = self.tank_keys.preset.python_fuel_factor();
        }
    }

    /// A run or a lab keeps the factor that it began with, which an earlier preset may have given.
    pub fn keep_fuel_factor_of(&mut self, stored: &Rules) {
        if !std::mem::replace(&mut self.has_own_fuel_factor, true) {
            self.rules.python_fuel_factor = stored.python_fuel_factor;
        }
    }

    /// A contest file for one game that students may see: it has no seed, no names and no paths.
    /// An instructor's dictionary is written out in it.
    pub(crate) fn public_rules(&self, game: Game) -> Result<toml::Table> {
        let mut rules = toml::Table::try_from(&self.rules)?;
        rules.retain(|key, value| !value.is_table() || key == game.name());
        let mut grading = toml::Table::try_from(&self.grading)?;
        grading.retain(|key, _| key.starts_with(game.name()));

        let mut file = toml::Table::new();
        file.insert("version".into(), CONTEST_VERSION.into());
        file.insert("game".into(), game.name().into());
        if let Some(matches) = self.matches.filter(|_| !game.is_solo()) {
            file.insert("matches".into(), matches.into());
        }
        file.extend(self.sampling().map(|each| ("matches_each".into(), each.into())));
        file.insert("qualify".into(), self.qualify.into());
        file.insert("grading".into(), grading.into());
        file.insert("rules".into(), rules.into());
        Ok(file)
    }

    /// The files of a copy that can be moved, by path: the rubric's opponents, and last
    /// `contest.toml`. It has the seed, and the rules of every game, since a rubric may name them
    /// all. Without `is_for_class` it has only what grading one bot needs.
    pub fn self_contained(&self, is_for_class: bool) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut rubric, mut files) = (self.rubric.clone(), Vec::new());
        for challenge in &mut rubric.challenges {
            if let Some(Opponent::File(path)) = &mut challenge.opponent {
                // The file's name is the bot's.
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let packed = format!("opponents/{}/{name}", files.len() + 1);
                files.push((packed.clone(), Source::File(path.clone()).read(None)?.bytes));
                *path = packed.into();
            }
        }
        let mut file = toml::Table::new();
        file.insert("version".into(), CONTEST_VERSION.into());
        file.insert("game".into(), self.game.unwrap_or_default().name().into());
        file.extend(self.seed.as_ref().map(|seed| ("seed".into(), seed.as_str().into())));
        if is_for_class {
            let counts = [
                ("matches", self.matches),
                ("matches_each", self.matches_each),
                ("finals", self.finals),
                ("finals_matches", self.finals_matches),
            ];
            file.extend(
                counts.into_iter().filter_map(|(key, count)| Some((key.into(), count?.into()))),
            );
            if let Some(path) = &self.starter {
                let packed =
                    format!("opponents/starter/{}", path.file_name().unwrap_or_default().display());
                files.push((packed.clone(), Source::File(path.clone()).read(None)?.bytes));
                file.insert("starter".into(), packed.into());
            }
            file.insert("qualify".into(), self.qualify.into());
            file.insert("disqualified".into(), self.disqualified.clone().into());
            file.insert("late".into(), toml::Value::try_from(self.late)?);
        }
        file.insert("rules".into(), toml::Value::try_from(&self.rules)?);
        file.insert("grading".into(), toml::Value::try_from(&self.grading)?);
        file.insert("rubric".into(), toml::Value::try_from(&rubric)?);
        let text = format!(
            "# Holds the secret seed. Keep it from students.\n\n{}",
            toml::to_string_pretty(&file)?
        );
        files.push(("contest.toml".into(), text.into_bytes()));
        Ok(files)
    }

    /// The entries that it disqualifies. A name in its list stands for that entry and, unless that
    /// is a team, for what is in a folder or zip of that name. Each entry comes with whether it is a team.
    pub(crate) fn disqualified_among<'a>(
        &self,
        entries: impl Iterator<Item = (&'a str, bool)> + Clone,
    ) -> Result<HashSet<&'a str>> {
        let (mut all, names) = (HashSet::new(), entries.clone().map(|(name, _)| name));
        for listed in &self.disqualified {
            let team =
                entries.clone().find(|&(name, is_team)| is_team && name == text::composed(listed));
            let covered =
                Vec::from_iter(names.clone().filter(|&name| {
                    team.map_or_else(|| covers(listed, name), |team| team.0 == name)
                }));
            // A slip in the list would leave a team in the ranking.
            if covered.is_empty() {
                let folders = names.clone().filter_map(|name| Some(name.rsplit_once('/')?.0));
                let hint = text::closest(listed, names.clone().chain(folders)).map_or_else(
                    || "write it as the standings do, or take it off the list".into(),
                    |name| format!("did you mean {name:?}?"),
                );
                bail!(
                    "the contest file disqualifies {listed:?}, but no entry has that name; {hint}"
                );
            }
            all.extend(covered);
        }
        Ok(all)
    }

    /// Of the file that it was read from, and of those that this names. It depends on what they
    /// say, and not on how this release holds a contest.
    pub fn fingerprint(&self, path: &Path) -> Result<String> {
        let keys = keys_of(path)?;
        let opponents =
            self.rubric.challenges.iter().filter_map(|challenge| match &challenge.opponent {
                Some(Opponent::File(path)) => {
                    Some(Source::File(path.clone()).read(None).map(|bot| sha256_hex(&bot.bytes)))
                }
                _ => None,
            });
        let parts = (keys, opponents.collect::<Result<Vec<_>>>()?, &self.rules.atlas.dictionary);
        Ok(sha256_hex(&serde_json::to_vec(&parts)?))
    }

    /// The same, of only what a tournament's ranks and its finals depend on.
    pub fn fingerprint_of_ranks(&self, path: &Path) -> Result<String> {
        let mut keys = keys_of(path)?;
        let is_points = |key: &str| {
            ["starter", "rubric", "late"].contains(&key) || (key == "grading" && !self.qualify)
        };
        keys.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !is_points(key)));
        let parts =
            (keys, &self.rubric.extra_credit, self.late.ranked, &self.rules.atlas.dictionary);
        Ok(sha256_hex(&serde_json::to_vec(&parts)?))
    }
}

fn keys_of(path: &Path) -> Result<serde_json::Value> {
    let mut keys: serde_json::Value =
        toml::from_str(&read_text(path)?).map_err(|error| Error::invalid(error.to_string()))?;
    keys.sort_all_objects();
    Ok(keys)
}

fn read_text(path: &Path) -> Result<String> {
    plain_text(&FILE.read_text(path)?, path)
}

fn plain_text(text: &str, path: &Path) -> Result<String> {
    let (shown, text) = (path.display(), with_plain_line_ends(text));
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    ensure!(
        !text.starts_with(r"{\rtf") && !text.contains('\0'),
        "{shown} is not plain text; a contest file is TOML, saved from a text editor"
    );
    check_size(text).with_context(|| format!("cannot use {shown}"))?;
    Ok(text.into())
}

/// Parsing takes about a hundred bytes of memory for each token, and thousands for each table.
fn check_size(text: &str) -> Result<()> {
    let (mut tokens, mut keys) = (0, 0);
    for token in toml_parser::Source::new(text).lex() {
        tokens += 1;
        keys +=
            u32::from(matches!(token.kind(), Equals | Dot | LeftSquareBracket | LeftCurlyBracket));
        let (most, what) = match (tokens > MAX_TOKENS, keys > MAX_KEYS) {
            (true, _) => (MAX_TOKENS, "words, signs and line ends"),
            (_, true) => (MAX_KEYS, "keys and headings"),
            _ => continue,
        };
        bail!(
            "it has over {} {what}, the limit for a contest file; {}",
            text::grouped(most),
            FILE.fix
        );
    }
    Ok(())
}

pub(crate) fn covers(listed: &str, entry: &str) -> bool {
    // macOS spells accents in file names another way than keyboards do.
    let [listed, entry] = [listed, entry].map(text::composed);
    let rest = entry.strip_prefix(listed.trim_end_matches('/'));
    rest.is_some_and(|rest| matches!(rest, "" | ".zip") || rest.starts_with('/'))
        || Format::all().any(|format| listed == format!("{entry}.{}", format.extension()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_covers_that_team_and_no_other() {
        let disqualified = ["team-1", "Zoe\u{308}", "late.wasm"].map(String::from).into();
        let contest = Contest { disqualified, ..Contest::default() };
        let covered = ["team-1", "team-1/bot", "team-1.zip", "Zoë", "late"];
        let all = covered.into_iter().chain(["team-10", "team-1.b", "x/team-1", "team"]);
        let found = contest.disqualified_among(all.map(|name| (name, false))).unwrap();
        assert_eq!(found, covered.into());
    }

    #[test]
    fn a_team_is_meant_alone() {
        let contest = Contest { disqualified: vec!["win".into()], ..Contest::default() };
        let found = contest.disqualified_among([("win", true), ("win.zip", true)].into_iter());
        assert_eq!(found.unwrap(), ["win"].into());
    }
}

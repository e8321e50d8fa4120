//! The files of a run that people and their scripts read.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::json_rows::RowPerLine;
use super::run::Run;
use super::{Effort, Folder};
use crate::contest::Contest;
use crate::error::Result;
use crate::matches::Tally;
use crate::{sheet, text};

/// A finished tournament or shard. No other process can write to its folder until this is dropped.
#[derive(Serialize)]
#[serde(transparent)]
pub struct TournamentReport {
    pub run: Run,
    #[serde(skip)]
    pub effort: Effort,
    #[serde(skip)]
    pub(super) _lock: Folder,
}

impl Serialize for Run {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (roster, (matches, ticks)) = (self.roster(), self.totals());
        let mut keys = out.serialize_map(None)?;
        keys.serialize_entry("game", &self.game())?;
        keys.serialize_entry("seed", self.seed())?;
        keys.serialize_entry("engine", &self.engine())?;
        keys.serialize_entry("matches", &matches)?;
        keys.serialize_entry("ticks", &ticks)?;
        if let Some(matches_each) = roster.matches_each {
            keys.serialize_entry("matches_each", &matches_each)?;
        }
        if let Some(shard) = self.shard() {
            keys.serialize_entry("shard", &shard)?;
        } else {
            keys.serialize_entry("standings", self.standings())?;
            keys.serialize_entry("pairings", &Pairings(self))?;
            keys.serialize_entry("seats", &self.wins_by_seat())?;
        }
        if let Some(finals) = self.finals() {
            let totals = json!({
                "finalists": finals.finalists(),
                "max_matches": finals.plan.max_matches,
                "matches": finals.matches(),
            });
            keys.serialize_entry("finals", &totals)?;
        }
        keys.serialize_entry("unqualified", &roster.unqualified)?;
        keys.serialize_entry("disqualified", &roster.disqualified)?;
        keys.serialize_entry("skipped", &roster.skipped)?;
        keys.end()
    }
}

/// Worked out as they are written, since there can be a million.
struct Pairings<'a>(&'a Run);

impl Serialize for Pairings<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct PairingRow<'a> {
            a: &'a str,
            b: &'a str,
            wins: u32,
            draws: u32,
            losses: u32,
        }
        let bots = self.0.bots();
        out.collect_seq(self.0.pairings().filter_map(|pairing| {
            let (a, b) = (&bots[pairing.a].name, &bots[pairing.b?].name);
            let Tally { wins, draws, losses, .. } = pairing.tally();
            Some(PairingRow { a, b, wins, draws, losses })
        }))
    }
}

impl Run {
    /// `standings.json`: a row to a line.
    pub fn to_json(&self) -> Result<String> {
        let mut json = Vec::new();
        let layout = RowPerLine::default();
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut json, layout))?;
        Ok(text::printable_json(&String::from_utf8_lossy(&json)) + "\n")
    }
}

/// A `standings.csv` that somebody has edited is kept under another name.
pub(super) fn save_standings(folder: &Folder, run: &Run) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Saved {
        standings: Value,
    }
    let (path, new) = (folder.path(), csv(serde_json::to_value(run.standings())?)?);
    if let Ok(held) = std::fs::read(path.join("standings.csv"))
        && held != new
    {
        let saved = std::fs::read(path.join("standings.json")).unwrap_or_default();
        let written = serde_json::from_slice(&saved).map(|Saved { standings }| csv(standings));
        if !matches!(written, Ok(Ok(written)) if written == held) {
            folder.write(
                &format!("standings-edited-{:.8}.csv", tank_arena::sha256_hex(&held)),
                &held,
            )?;
        }
    }
    folder.write("standings.csv", &new)?;
    folder.write("standings.json", run.to_json()?.as_bytes())
}

/// The standings, with the keys of their JSON as columns.
fn csv(standings: Value) -> Result<Vec<u8>> {
    let rows: Vec<serde_json::Map<_, _>> = serde_json::from_value(standings)?;
    let header = Vec::from_iter(rows.iter().take(1).flat_map(|row| row.keys().map(String::as_str)));
    let cell = |value: &Value| match value {
        Value::String(text) => text::spreadsheet_cell(text),
        Value::Null => String::new(),
        number => number.to_string(),
    };
    sheet::write(&header, rows.iter().map(|row| row.values().map(cell)))
}

/// A contest file with no seed and no names.
pub(super) fn rules_toml(run: &Run) -> Result<String> {
    let roster = run.roster();
    let contest = Contest {
        matches: Some(roster.matches).filter(|_| roster.matches_each.is_none()),
        matches_each: roster.matches_each,
        qualify: roster.qualify,
        rules: run.rules().clone(),
        grading: roster.grading.clone(),
        ..Contest::default()
    };
    Ok(format!(
        "# The rules of this contest. To practise under them:\n\
        #   harness match my-bot.wasm --contest rules.toml\n\n{}",
        toml::to_string_pretty(&contest.public_rules(run.game())?)?
    ))
}

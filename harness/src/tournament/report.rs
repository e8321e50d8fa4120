//! The files of a run that people and their scripts read.

use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::conditions::{Conditions, Roster};
use super::run::Run;
use super::table::Tally;
use crate::contest::Contest;
use crate::text;

fn compact(value: &impl Serialize) -> Result<String> {
    Ok(text::printable_json(&serde_json::to_string(value)?))
}

/// What `--json` prints. It is written a row to a line, since there can be a million pairings.
pub fn json(run: &Run) -> Result<String> {
    let (roster, (matches, ticks)) = (run.roster(), run.totals());
    let mut json = format!(
        "{{\n  \"game\": \"{}\",\n  \"seed\": {},\n  \"engine\": {},\n  \"matches\": {matches},\n  \"ticks\": {ticks}",
        run.game(),
        compact(run.seed())?,
        run.engine()
    );
    if let Some(shard) = run.shard() {
        write!(json, ",\n  \"shard\": \"{shard}\"")?;
    } else {
        push_list(&mut json, "standings", run.standings().iter().map(compact))?;
        let names = run.bots().iter().map(|bot| compact(&bot.name)).collect::<Result<Vec<_>>>()?;
        let pairings = run.pairings().filter_map(|pairing| {
            let (a, b) = (&names[pairing.a], &names[pairing.b?]);
            let Tally { wins, draws, losses, .. } = pairing.tally();
            Some(Ok(format!(
                r#"{{"a":{a},"b":{b},"wins":{wins},"draws":{draws},"losses":{losses}}}"#
            )))
        });
        push_list(&mut json, "pairings", pairings)?;
    }
    push_list(&mut json, "unqualified", roster.unqualified.iter().map(compact))?;
    push_list(&mut json, "disqualified", roster.disqualified.iter().map(compact))?;
    push_list(&mut json, "skipped", roster.skipped.iter().map(compact))?;
    Ok(json + "\n}\n")
}

fn push_list(
    json: &mut String,
    key: &str,
    rows: impl Iterator<Item = Result<String>>,
) -> Result<()> {
    write!(json, ",\n  \"{key}\": [")?;
    let mut is_empty = true;
    for row in rows {
        json.push_str(if is_empty { "\n    " } else { ",\n    " });
        json.push_str(&row?);
        is_empty = false;
    }
    json.push_str(if is_empty { "]" } else { "\n  ]" });
    Ok(())
}

/// The standings, with the keys of their JSON as columns.
pub fn csv(run: &Run) -> Result<Vec<u8>> {
    // Excel needs the mark to read UTF-8, and scripts trip on it, so it is there only if it matters.
    let is_ascii = run.bots().iter().all(|bot| bot.name.is_ascii());
    let mut csv = csv::Writer::from_writer(Vec::from(if is_ascii { "" } else { "\u{feff}" }));
    for (line, standing) in run.standings().iter().enumerate() {
        let row: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(standing)?)?;
        if line == 0 {
            csv.write_record(row.keys())?;
        }
        csv.write_record(row.values().map(|value| match value {
            Value::String(text) => text::spreadsheet_cell(text),
            number => number.to_string(),
        }))?;
    }
    Ok(csv.into_inner()?)
}

/// A contest file with no seed and no names.
pub fn rules_toml(conditions: &Conditions, roster: &Roster) -> Result<String> {
    let contest = Contest {
        matches: Some(roster.matches),
        qualify: roster.qualify,
        rules: conditions.rules.clone(),
        grading: roster.grading.clone(),
        ..Contest::default()
    };
    Ok(format!(
        "# The rules of this contest. To practise under them:\n\
        #   harness match my-bot.wasm --contest rules.toml\n\n{}",
        toml::to_string_pretty(&contest.public_rules(conditions.game)?)?
    ))
}

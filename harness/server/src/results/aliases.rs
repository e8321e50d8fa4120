//! The names in a final. If bots must qualify for it, it has names of its own: under public names,
//! whoever is on the ladder and not in the final would be known to have failed the lab. Otherwise
//! its stored page has stand-ins, so that it shows each public name as it is now.

use std::collections::{HashMap, HashSet};

use tank_core::site::SiteReport;
use tank_core::tournament::{Run, made_up_name};

use super::FINAL_PAGE;
use super::summary::{Alias, Entrant, Final, Summary};
use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::labs::OpenLab;
use crate::store::{Db, TeamId};
use crate::tokens;

const STAND_IN: &str = "stand-in-";
const STAND_IN_DIGITS: usize = 16;

/// Empty if every bot may play.
pub(super) fn draw(lab: &OpenLab, rows: &Rows, run: &Run) -> Result<Vec<Alias>> {
    if !lab.core.contest().qualify {
        return Ok(Vec::new());
    }
    let ranked = HashSet::<&str>::from_iter(run.standings().iter().map(|row| &*row.name));
    let mut taken =
        HashSet::<_>::from_iter(rows.teams.iter().map(|(team, ..)| team.public_name.clone()));
    let mut aliases = Vec::new();
    for (team, ..) in rows.bots().filter(|(team, ..)| ranked.contains(&*team.name)) {
        let shown_as = loop {
            let name = made_up_name(tokens::fresh()?.as_bytes());
            if taken.insert(name.clone()) {
                break name;
            }
        };
        aliases.push(Alias { team: team.id, name: team.name.clone(), shown_as });
    }
    Ok(aliases)
}

fn stored(db: &Db<'_>) -> Result<Vec<Alias>> {
    Ok(Summary::<Final>::read(db, "")?.map(|summary| summary.own.aliases).unwrap_or_default())
}

pub(crate) fn name_in_final(db: &Db<'_>, team: TeamId) -> Result<Option<String>> {
    Ok(stored(db)?.into_iter().find(|alias| alias.team == team).map(|alias| alias.shown_as))
}

/// An earlier release played such a final under public names.
pub(crate) fn check_publishable(lab: &OpenLab, db: &Db<'_>) -> Result<()> {
    if lab.core.contest().qualify && stored(db)?.is_empty() {
        return Err(refusal!(
            CONFLICT,
            "this final has the ladder's names, so it would show who did not qualify; play it again"
        ));
    }
    Ok(())
}

/// It is random, since the page puts tied bots in order of name.
pub(super) fn stand_in() -> Result<String> {
    Ok(format!("{STAND_IN}{:.STAND_IN_DIGITS$}", tokens::fresh()?))
}

/// `names` are by stand-in, and are written as the text needs them.
fn with_names(text: &str, names: &HashMap<&str, String>) -> String {
    let (mut named, mut from) = (String::with_capacity(text.len()), 0);
    for (at, _) in text.match_indices(STAND_IN) {
        let end = at + STAND_IN.len() + STAND_IN_DIGITS;
        if let Some(name) = text.get(at..end).and_then(|stand_in| names.get(stand_in)) {
            named.extend([&text[from..at], name]);
            from = end;
        }
    }
    named + &text[from..]
}

/// For the inside of a string of JSON in a page.
fn in_page(name: &str) -> String {
    let quoted = serde_json::Value::from(name).to_string();
    quoted[1..quoted.len() - 1].replace('<', "\\u003c")
}

/// The run's own folder gets the public names as they are now.
pub(super) fn name_files(site: &SiteReport, entrants: &[Entrant]) -> Result<()> {
    let in_sheet = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    for (path, written) in
        [(Some(&site.page), in_page as fn(&str) -> String), (site.key.as_ref(), in_sheet)]
    {
        let names = entrants
            .iter()
            .flat_map(|own| &own.stand_in)
            .map(|(stand_in, name)| (&**stand_in, written(name)));
        path.map(|path| {
            fs_err::write(path, with_names(&fs_err::read_to_string(path)?, &names.collect()))
        })
        .transpose()?;
    }
    Ok(())
}

pub(crate) fn final_page(db: &Db<'_>) -> Result<String> {
    let page = db
        .document(FINAL_PAGE)?
        .ok_or_else(|| refusal!(NOT_FOUND, "the final has not been played yet"))?;
    let entrants = Summary::<Final>::read(db, "")?
        .and_then(|summary| summary.own.entrants)
        .unwrap_or_default();
    let now =
        HashMap::<_, _>::from_iter(db.teams()?.into_iter().map(|team| (team.id, team.public_name)));
    let names = entrants.iter().filter_map(|Entrant { team, stand_in, .. }| {
        stand_in
            .as_ref()
            .map(|(stand_in, then)| (&**stand_in, in_page(now.get(team).unwrap_or(then))))
    });
    Ok(with_names(&String::from_utf8_lossy(&page), &names.collect()))
}

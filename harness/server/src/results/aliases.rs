//! The names in a final that bots must qualify for. Under public names, whoever is on the ladder
//! and not in the final would be known to have failed the lab.

use std::collections::HashSet;

use tank_core::tournament::{Run, made_up_name};

use super::summary::{Alias, Final, Summary};
use crate::app::App;
use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::store::{Db, TeamId};
use crate::tokens;

/// Empty if every bot may play.
pub(super) fn draw(app: &App, rows: &Rows, run: &Run) -> Result<Vec<Alias>> {
    if !app.lab.contest().qualify {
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
pub(crate) fn check_publishable(app: &App, db: &Db<'_>) -> Result<()> {
    if app.lab.contest().qualify && stored(db)?.is_empty() {
        return Err(refusal!(
            CONFLICT,
            "this final has the ladder's names, so it would show who did not qualify; play it again"
        ));
    }
    Ok(())
}

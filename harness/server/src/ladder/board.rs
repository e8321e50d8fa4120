//! The ladder at one moment, as everyone sees it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use tank_core::lab::Lab;
use tank_core::lab::ladder::{self, Pairing, Side};
use tank_games::BotId;

use super::schedule::{Entered, Pair, Schedule, pair};
use crate::store::{FileId, StoredFile, TeamId};

/// What ranking needs of the schedule, so that it need not hold that up.
pub(super) struct Snapshot {
    ranked: Vec<(TeamId, Entered)>,
    newcomers: HashMap<TeamId, u32>,
    failures: HashMap<TeamId, String>,
    results: HashMap<Pair, Arc<Pairing>>,
}

impl Snapshot {
    pub(super) fn of(schedule: &Schedule) -> Self {
        let entrants = || schedule.entrants.iter();
        Snapshot {
            ranked: entrants().filter_map(|(&id, it)| Some((id, it.ranked.clone()?))).collect(),
            newcomers: entrants()
                .filter_map(|(&id, it)| Some((id, it.newcomer.as_ref()?.version)))
                .collect(),
            failures: entrants()
                .filter_map(|(&id, it)| Some((id, it.failure.clone()?.1)))
                .collect(),
            results: schedule.results.clone(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Board {
    /// Best first.
    pub rows: Vec<BoardRow>,
    /// The versions that have no rank yet.
    pub newcomers: HashMap<TeamId, u32>,
    pub failures: HashMap<TeamId, String>,
    results: HashMap<Pair, Arc<Pairing>>,
    pub(super) pending: usize,
    pub(super) changes: u64,
}

#[derive(Serialize)]
pub(crate) struct BoardRow {
    #[serde(flatten)]
    pub ranked: ladder::Ranked,
    pub example: bool,
    #[serde(skip)]
    pub team: TeamId,
    #[serde(skip)]
    pub version: u32,
    #[serde(skip)]
    pub file: Arc<StoredFile>,
}

fn side(results: &HashMap<Pair, Arc<Pairing>>, own: FileId, other: FileId) -> Side<'_> {
    Side(&results[&pair(own, other)], usize::from(own > other))
}

impl Board {
    pub(super) fn of(
        lab: &Lab,
        snapshot: Snapshot,
        names: &HashMap<TeamId, String>,
        changes: u64,
    ) -> Self {
        let Snapshot { mut ranked, newcomers, failures, results } = snapshot;
        ranked.sort_by_key(|(team, _)| &names[team]);
        let id = |(team, it): &(TeamId, Entered)| BotId {
            name: names[team].clone(),
            sha256: it.file.sha256.clone(),
            runtime: None,
        };
        let side_of = |a: usize, b: usize| side(&results, ranked[a].1.file.id, ranked[b].1.file.id);
        let standings = ladder::standings(
            lab.game(),
            &Vec::from_iter(ranked.iter().map(id)),
            lab.matches(),
            side_of,
        );

        let duels = (0..ranked.len())
            .filter(|_| !lab.game().is_solo())
            .flat_map(|a| (0..a).map(move |b| (a, b)));
        let pending = newcomers.len()
            + duels.filter(|&(a, b)| side_of(a, b).0.played() < lab.matches()).count();
        let row = |row: ladder::Ranked| {
            let (team, Entered { file, version }) = ranked[row.standing.bot].clone();
            BoardRow { ranked: row, example: team < 0, team, version, file }
        };
        Board {
            rows: standings.into_iter().map(row).collect(),
            newcomers,
            failures,
            results,
            pending,
            changes,
        }
    }

    pub(crate) fn row_of(&self, team: TeamId) -> Option<&BoardRow> {
        self.rows.iter().find(|row| row.team == team)
    }

    /// The matches of one row against another, or in a solo game with itself.
    pub(crate) fn matches(&self, own: &BoardRow, other: &BoardRow) -> Side<'_> {
        side(&self.results, own.file.id, other.file.id)
    }
}

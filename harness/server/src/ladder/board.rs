//! The ladder at one moment, as everyone sees it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use tank_arena::lock;
use tank_core::lab::Lab;
use tank_core::lab::ladder::{self, Pairing, Side};
use tank_games::BotId;

use super::schedule::{BotVersion, Pair, Schedule, pair};
use crate::store::{FileId, StoredFile, TeamId};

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
        schedule: &Mutex<Schedule>,
        names: &HashMap<TeamId, String>,
    ) -> Self {
        // Ranking takes long, so it works on copies, and does not hold up the schedule.
        let schedule = lock(schedule);
        let mut board = Board { results: schedule.results.clone(), ..Board::default() };
        let mut ranked = Vec::new();
        for (&team, entrant) in &schedule.entrants {
            ranked.extend(entrant.ranked.clone().map(|bot| (team, bot)));
            board.newcomers.extend(entrant.newcomer.as_ref().map(|bot| (team, bot.version)));
            board.failures.extend(entrant.failure.clone().map(|(_, reason)| (team, reason)));
        }
        drop(schedule);

        ranked.sort_by_key(|(team, _)| &names[team]);
        let ids = Vec::from_iter(ranked.iter().map(|(team, bot)| BotId {
            name: names[team].clone(),
            sha256: bot.file.sha256.clone(),
            runtime: None,
        }));
        let files = Vec::from_iter(ranked.iter().map(|(_, bot)| bot.file.id));
        let side_of = |a: usize, b: usize| side(&board.results, files[a], files[b]);
        for row in ladder::standings(lab.game(), &ids, lab.matches(), side_of) {
            let (team, BotVersion { file, version }) = ranked[row.standing.bot].clone();
            board.rows.push(BoardRow { ranked: row, example: team < 0, team, version, file });
        }
        board.pending = board.newcomers.len();
        if !lab.game().is_solo() {
            let duels = (0..ranked.len()).flat_map(|a| (0..a).map(move |b| side_of(a, b)));
            board.pending += duels.filter(|duel| duel.0.played() < lab.matches()).count();
        }
        board
    }

    pub(crate) fn row_of(&self, team: TeamId) -> Option<&BoardRow> {
        self.rows.iter().find(|row| row.team == team)
    }

    /// The matches of one row against another, or in a solo game with itself.
    pub(crate) fn matches(&self, own: &BoardRow, other: &BoardRow) -> Side<'_> {
        side(&self.results, own.file.id, other.file.id)
    }
}

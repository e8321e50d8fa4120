//! The ladder's results and ranks. Results can always be played again.

use std::sync::Arc;

use serde::Serialize;
use tank_core::lab::ladder::Pairing;

use super::{Db, TeamId};
use crate::clock::{self, HOUR, Millis};
use crate::error::Result;

/// Stands for one file under one name, of one team.
pub(crate) type PlayerId = i64;
/// The lesser first. In a solo game, one player twice.
pub(crate) type Pair = [PlayerId; 2];

const MAX_RANKS_SHOWN: i64 = 200;

#[derive(Serialize)]
pub(crate) struct PastRank {
    /// The start of its hour.
    #[serde(serialize_with = "clock::serialize")]
    pub time: Millis,
    pub version: u32,
    pub rank: u32,
    /// Of how many.
    pub field: u32,
}

impl Db<'_> {
    /// Without those that cannot be read.
    pub(crate) fn pairings(&self) -> Result<Vec<(Pair, Pairing)>> {
        let rows = self.all(
            "SELECT first, second, results FROM pairings WHERE lab = ?",
            [self.1],
            |row| {
                let (pair, results) = ([row.get(0)?, row.get(1)?], row.get::<_, String>(2)?);
                Ok(serde_json::from_str(&results).ok().map(|pairing| (pair, pairing)))
            },
        );
        Ok(rows?.into_iter().flatten().collect())
    }

    /// `None` removes one.
    pub(crate) fn set_pairings(&self, pairings: &[(Pair, Option<Arc<Pairing>>)]) -> Result<()> {
        for (pair, pairing) in pairings {
            match pairing.as_deref().map(serde_json::to_string).transpose()? {
                Some(json) => self.run(
                    "REPLACE INTO pairings VALUES (?, ?, ?, ?)",
                    (self.1, pair[0], pair[1], json),
                )?,
                None => self.run(
                    "DELETE FROM pairings WHERE lab = ? AND first = ? AND second = ?",
                    [self.1, pair[0], pair[1]],
                )?,
            };
        }
        Ok(())
    }

    pub(crate) fn forget_pairings(&self) -> Result<()> {
        self.run("DELETE FROM pairings WHERE lab = ?", [self.1]).map(drop)
    }

    /// Each team comes with its version and its rank. A version keeps its last rank of each hour.
    pub(crate) fn note_ranks(&self, ranks: &[(TeamId, (u32, usize))], field: usize) -> Result<()> {
        for &(team, (version, rank)) in ranks {
            let values = (team, clock::now() / HOUR, version, rank as i64, field as i64);
            self.run("REPLACE INTO ranks VALUES (?, ?, ?, ?, ?)", values)?;
        }
        Ok(())
    }

    /// Oldest first.
    pub(crate) fn ranks(&self, team: TeamId) -> Result<Vec<PastRank>> {
        let sql = "SELECT hour, version, rank, field FROM ranks WHERE team = ? ORDER BY hour DESC, version DESC LIMIT ?";
        let mut ranks = self.all(sql, (team, MAX_RANKS_SHOWN), |row| {
            let (hour, version, rank, field): (i64, _, _, _) = row.try_into()?;
            Ok(PastRank { time: hour * HOUR, version, rank, field })
        })?;
        ranks.reverse();
        Ok(ranks)
    }
}

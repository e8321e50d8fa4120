//! The ladder's results and ranks. Results can always be played again.

use serde::Serialize;
use tank_core::lab::ladder::Pairing;

use super::{Db, FileId, TeamId};
use crate::clock::{self, HOUR, Millis};
use crate::error::Result;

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
    pub(crate) fn pairings(&self) -> Result<Vec<([FileId; 2], Pairing)>> {
        let rows = self.all("SELECT * FROM pairings", [], |row| {
            let (pair, results) = ([row.get(0)?, row.get(1)?], row.get::<_, String>(2)?);
            Ok(serde_json::from_str(&results).ok().map(|pairing| (pair, pairing)))
        });
        Ok(rows?.into_iter().flatten().collect())
    }

    /// `None` removes it.
    pub(crate) fn set_pairing(
        &self,
        [first, second]: [FileId; 2],
        pairing: Option<&Pairing>,
    ) -> Result<()> {
        match pairing.map(serde_json::to_string).transpose()? {
            Some(results) => self
                .run("REPLACE INTO pairings VALUES (?, ?, ?)", (first, second, results))
                .map(drop),
            None => self
                .run("DELETE FROM pairings WHERE first = ? AND second = ?", (first, second))
                .map(drop),
        }
    }

    pub(crate) fn forget_pairings(&self) -> Result<()> {
        self.run("DELETE FROM pairings", []).map(drop)
    }

    /// Each version keeps its last rank of each hour.
    pub(crate) fn note_rank(
        &self,
        team: TeamId,
        version: u32,
        rank: usize,
        field: usize,
    ) -> Result<()> {
        let values = (team, clock::now() / HOUR, version, rank as i64, field as i64);
        self.run("REPLACE INTO ranks VALUES (?, ?, ?, ?, ?)", values).map(drop)
    }

    /// Oldest first.
    pub(crate) fn ranks(&self, team: TeamId) -> Result<Vec<PastRank>> {
        let sql = "SELECT hour, version, rank, field FROM ranks WHERE team = ? ORDER BY hour DESC, version DESC LIMIT ?";
        let mut ranks = self.all(sql, (team, MAX_RANKS_SHOWN), |row| {
            Ok(PastRank {
                time: row.get::<_, Millis>(0)? * HOUR,
                version: row.get(1)?,
                rank: row.get(2)?,
                field: row.get(3)?,
            })
        })?;
        ranks.reverse();
        Ok(ranks)
    }
}

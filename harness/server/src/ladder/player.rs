//! A bot on the ladder, and the tournament that the ranked ones would play.

use std::collections::HashMap;
use std::sync::Arc;

use tank_arena::sha256_hex;
use tank_core::lab::ladder::Size;
use tank_core::tournament::sample::Lot;
use tank_games::Seed;

use crate::store::{PlayerId, StoredFile, TeamId};

/// Names decide the seeds of a sampled round robin, so a team that takes another is a new player.
pub(crate) struct Player {
    pub id: PlayerId,
    /// An example has a negative number.
    pub team: TeamId,
    pub name: String,
    pub file: Arc<StoredFile>,
    /// 0 for an example.
    pub version: u32,
    pub lot: Lot,
}

impl Player {
    pub(crate) fn new(
        seed: &Seed,
        team: TeamId,
        name: String,
        file: Arc<StoredFile>,
        version: u32,
    ) -> Self {
        let hash = sha256_hex(format!("{team} {} {name}", file.id).as_bytes());
        let id = PlayerId::from_str_radix(&hash[..15], 16).expect("a hash is in hexadecimal");
        Player { id, team, lot: Lot::of(seed, &name), name, file, version }
    }
}

/// For one team: the number of matches against each of its opponents.
pub(crate) type Goals = HashMap<TeamId, u32>;

/// It takes long for a large class, so it is made with no lock held.
pub(crate) fn plan(mut players: Vec<Arc<Player>>, size: Size) -> HashMap<TeamId, Goals> {
    players.sort_by(|a, b| a.name.cmp(&b.name));
    let mut goals = vec![Goals::new(); players.len()];
    let lots = Vec::from_iter(players.iter().map(|player| player.lot));
    for (a, b, matches) in size.pairings(&lots) {
        goals[a as usize].insert(players[b as usize].team, matches);
        goals[b as usize].insert(players[a as usize].team, matches);
    }
    players.iter().map(|player| player.team).zip(goals).collect()
}

//! What the ladder has played, found by player without a look at anyone else's pairings.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tank_core::lab::ladder::{Pairing, Side};

use crate::store::{Pair, PlayerId};

pub(crate) fn pair(a: PlayerId, b: PlayerId) -> Pair {
    [a.min(b), a.max(b)]
}

#[derive(Default)]
pub(crate) struct Results {
    /// Each pairing is under both its players.
    by_player: HashMap<PlayerId, HashMap<PlayerId, Arc<Pairing>>>,
    /// Changed or removed since they were last saved.
    pub unsaved: HashSet<Pair>,
}

impl Results {
    pub(crate) fn new(stored: Vec<(Pair, Pairing)>) -> Self {
        let mut results = Results::default();
        stored.into_iter().for_each(|(pair, pairing)| results.set(pair, pairing));
        Results { unsaved: HashSet::new(), ..results }
    }

    pub(crate) fn get(&self, [a, b]: Pair) -> Option<&Arc<Pairing>> {
        self.by_player.get(&a)?.get(&b)
    }

    pub(crate) fn set(&mut self, [a, b]: Pair, pairing: Pairing) {
        let pairing = Arc::new(pairing);
        self.by_player.entry(a).or_default().insert(b, Arc::clone(&pairing));
        self.by_player.entry(b).or_default().insert(a, pairing);
        self.unsaved.insert([a, b]);
    }

    /// Each opponent, with their matches from this player's side.
    pub(crate) fn of(&self, own: PlayerId) -> impl Iterator<Item = (PlayerId, Side)> {
        let pairings = self.by_player.get(&own).into_iter().flatten();
        pairings.map(move |(&other, pairing)| {
            (other, Side(Arc::clone(pairing), usize::from(own > other)))
        })
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.by_player.keys().copied()
    }

    /// Gives those whom it had met.
    pub(crate) fn remove_player(&mut self, own: PlayerId) -> Vec<PlayerId> {
        let met = Vec::from_iter(self.by_player.remove(&own).unwrap_or_default().into_keys());
        for &other in &met {
            self.by_player.entry(other).and_modify(|pairings| _ = pairings.remove(&own));
            self.unsaved.insert(pair(own, other));
        }
        met
    }

    /// Each comes with its results, or with `None` if it was removed.
    pub(crate) fn take_unsaved(&mut self, most: usize) -> Vec<(Pair, Option<Arc<Pairing>>)> {
        let pairs = Vec::from_iter(self.unsaved.extract_if(|_| true).take(most));
        pairs.into_iter().map(|pair| (pair, self.get(pair).cloned())).collect()
    }
}

//! Who is on the ladder, and which pairings it plays next.
//!
//! A new version first plays one seed against a few ranked bots, and then takes the old one's place.
//! After that the ranked bots play the pairings of a tournament, the least sure ranks first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tank_core::lab::ladder::{Pairing, Size};

use super::player::{Goals, Player};
use super::results::{Results, pair};
use crate::store::{FileId, Pair, PlayerId, TeamId};

const FIRST_OPPONENTS: usize = 8;
/// For so long, a new version's first matches go before all further ones.
const HEAD_START: Duration = Duration::from_secs(10);
/// Playing several in a row keeps one bot's instance at hand.
const PAIRINGS_IN_A_TASK: usize = 8;

/// A team or an example.
#[derive(Default)]
pub(crate) struct Entrant {
    pub ranked: Option<Arc<Player>>,
    pub newcomer: Option<Arc<Player>>,
    /// Why a version could not play on this machine.
    pub failure: Option<(u32, String)>,
    pub goals: Arc<Goals>,
    /// How many bots its interval does not tell it from.
    pub doubt: usize,
    /// Whether its results or its goals have changed since the board took them.
    pub has_news: bool,
    /// The opponents whose pairings may be unfinished.
    due: VecDeque<TeamId>,
    /// Newcomers are served in this order.
    arrival: u64,
    /// Those of the newcomer that are being played.
    first_pairings: usize,
    /// Since its latest version came.
    time_used: Duration,
}

pub(crate) struct Task {
    team: TeamId,
    is_first: bool,
    /// Each with its players in the order of its pair, and how many matches it should have.
    pub pairings: Vec<([Arc<Player>; 2], Pairing, u32)>,
}

pub(crate) struct Schedule {
    /// The hunts of each bot, in a solo game.
    solo_matches: Option<u32>,
    pub size: Size,
    pub entrants: BTreeMap<TeamId, Entrant>,
    pub results: Results,
    /// Everyone who is ranked or new.
    pub players: HashMap<PlayerId, Arc<Player>>,
    /// A pairing with one of these is played in that player's own time, so that it delays only itself.
    slow: HashSet<PlayerId>,
    running: HashSet<Pair>,
    arrivals: u64,
    /// Counts the changes to the names of the ranked, and to the size.
    pub field: u64,
    /// The field that the goals are for.
    pub planned_field: u64,
}

impl Schedule {
    pub(crate) fn new(solo_matches: Option<u32>, size: Size, results: Results) -> Self {
        let (entrants, players, slow, running, arrivals, field, planned_field) = Default::default();
        Schedule {
            solo_matches,
            size,
            entrants,
            results,
            players,
            slow,
            running,
            arrivals,
            field,
            planned_field,
        }
    }

    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Arc<Player>> {
        self.entrants.values().filter_map(|entrant| entrant.ranked.as_ref())
    }

    pub(crate) fn needs_plan(&self) -> bool {
        self.solo_matches.is_none() && self.field != self.planned_field
    }

    fn entrant(&mut self, team: TeamId) -> &mut Entrant {
        self.entrants.entry(team).or_default()
    }

    /// Those that count in a round robin of the present size.
    fn played(&self, pair: Pair) -> Option<&Arc<Pairing>> {
        self.results.get(pair).filter(|pairing| pairing.is_sampled == self.size.is_sampled())
    }

    /// Makes these the entrants, each with its latest version.
    pub(crate) fn enter(&mut self, mut latest: HashMap<TeamId, Arc<Player>>, size: Size) {
        self.field += u64::from(std::mem::replace(&mut self.size, size) != size);
        for (_, gone) in self.entrants.extract_if(.., |team, _| !latest.contains_key(team)) {
            self.field += u64::from(gone.ranked.is_some());
        }
        latest.keys().for_each(|&team| _ = self.entrants.entry(team).or_default());
        let mut new = Vec::new();
        for (team, entrant) in &mut self.entrants {
            let entered = latest.remove(team).expect("the others have left");
            let is_entered = match entrant.newcomer.as_ref().or(entrant.ranked.as_ref()) {
                Some(present) => (present.id, present.version) == (entered.id, entered.version),
                None => {
                    entrant.failure.as_ref().is_some_and(|(version, _)| *version == entered.version)
                }
            };
            if !is_entered {
                self.arrivals += 1;
                (entrant.arrival, entrant.time_used) = (self.arrivals, Duration::ZERO);
                (entrant.newcomer, entrant.failure) = (Some(entered), None);
                new.push(*team);
            }
        }
        self.list_players();
        // After a restart, most have their matches already.
        for team in new {
            if self.entrants[&team]
                .newcomer
                .as_ref()
                .is_some_and(|own| self.first_lacking(own) == 0)
            {
                self.promote(team);
            }
        }
    }

    /// Also forgets the results of those who have gone.
    fn list_players(&mut self) {
        let present = self.entrants.values().flat_map(|own| own.ranked.iter().chain(&own.newcomer));
        self.players = present.map(|player| (player.id, Arc::clone(player))).collect();
        for gone in
            Vec::from_iter(self.results.players().filter(|id| !self.players.contains_key(id)))
        {
            self.forget(gone);
        }
    }

    fn forget(&mut self, gone: PlayerId) {
        self.players.remove(&gone);
        self.slow.remove(&gone);
        self.results.remove_player(gone).into_iter().for_each(|other| self.note_news(other));
    }

    fn note_news(&mut self, player: PlayerId) {
        if let Some(team) = self.players.get(&player).map(|player| player.team) {
            self.entrant(team).has_news = true;
        }
    }

    /// How many pairings a newcomer has yet to play, if there are opponents for them.
    fn first_lacking(&self, own: &Player) -> usize {
        match self.solo_matches {
            Some(hunts) => {
                usize::from(self.played([own.id; 2]).is_none_or(|own| own.played() < hunts))
            }
            None => FIRST_OPPONENTS - self.results.of(own.id).take(FIRST_OPPONENTS).count(),
        }
    }

    /// Those who come first in the draw are the likeliest to be its opponents in the tournament too.
    fn first_opponent(&self, own: &Arc<Player>) -> Option<Arc<Player>> {
        if self.first_lacking(own) <= self.entrants[&own.team].first_pairings {
            return None;
        }
        if self.solo_matches.is_some() {
            return Some(Arc::clone(own));
        }
        let is_free = |other: &&Arc<Player>| {
            let due = pair(own.id, other.id);
            other.team != own.team
                && !self.slow.contains(&other.id)
                && !self.running.contains(&due)
                && self.results.get(due).is_none()
        };
        self.ranked().filter(is_free).min_by_key(|other| own.lot.with(other.lot)).cloned()
    }

    fn promote(&mut self, team: TeamId) {
        let entrant = self.entrant(team);
        let Some(new) = entrant.newcomer.take() else { return };
        let old = entrant.ranked.replace(Arc::clone(&new));
        (entrant.due, entrant.has_news) = (entrant.goals.keys().copied().collect(), true);
        self.field += u64::from(old.as_ref().is_none_or(|old| old.name != new.name));
        old.into_iter().filter(|old| old.id != new.id).for_each(|old| self.forget(old.id));
        for other in Vec::from_iter(self.results.of(new.id).map(|(other, _)| other)) {
            self.note_news(other);
        }
    }

    /// For a ladder that plays no more. The others get no rank.
    pub(crate) fn rank_all_who_have_played(&mut self) {
        for player in Vec::from_iter(self.entrants.values().filter_map(|own| own.newcomer.clone()))
        {
            if self.results.of(player.id).next().is_some() {
                self.promote(player.team);
            }
            self.entrant(player.team).newcomer = None;
        }
    }

    /// `field` is the one that the plan was made for.
    pub(crate) fn follow(&mut self, field: u64, mut plan: HashMap<TeamId, Goals>) {
        self.planned_field = field;
        for (team, entrant) in &mut self.entrants {
            let goals = plan.remove(team).unwrap_or_default();
            (entrant.due, entrant.has_news) = (goals.keys().copied().collect(), true);
            entrant.goals = Arc::new(goals);
        }
    }

    fn has_head_start(&self, entrant: &Entrant) -> bool {
        let is_quick = |own: &Arc<Player>| !self.slow.contains(&own.id);
        entrant.newcomer.as_ref().is_some_and(is_quick) && entrant.time_used < HEAD_START
    }

    /// For the newcomer that has waited longest.
    pub(crate) fn urgent_task(&mut self) -> Option<Task> {
        let urgent = self.entrants.iter().filter(|(_, entrant)| self.has_head_start(entrant));
        let mut urgent = Vec::from_iter(urgent.map(|(&team, entrant)| (entrant.arrival, team)));
        urgent.sort_unstable();
        urgent.into_iter().find_map(|(_, team)| self.first_task(team))
    }

    fn first_task(&mut self, team: TeamId) -> Option<Task> {
        let own = self.entrants[&team].newcomer.clone()?;
        let Some(other) = self.first_opponent(&own) else {
            if self.entrants[&team].first_pairings == 0 {
                self.promote(team);
            }
            return None;
        };
        self.entrant(team).first_pairings += 1;
        let pairings = vec![self.claim([own, other], self.solo_matches.unwrap_or(2))];
        Some(Task { team, is_first: true, pairings })
    }

    fn claim(
        &mut self,
        mut players: [Arc<Player>; 2],
        goal: u32,
    ) -> ([Arc<Player>; 2], Pairing, u32) {
        players.sort_by_key(|player| player.id);
        let due = players.each_ref().map(|player| player.id);
        self.running.insert(due);
        let so_far = self.played(due).map(|pairing| Pairing::clone(pairing));
        (players, so_far.unwrap_or(Pairing::new(self.size.is_sampled())), goal)
    }

    /// Who should be served next, if anyone: the one whose rank is least sure for the time it has had.
    pub(crate) fn neediest(&self) -> Option<TeamId> {
        let has_work = |own: &Entrant| match own.newcomer {
            Some(_) => own.first_pairings == 0,
            None => !own.due.is_empty(),
        };
        let need = |own: &Entrant| {
            let doubt = if own.newcomer.is_some() { self.entrants.len() } else { own.doubt + 1 };
            Reverse(own.time_used / doubt as u32)
        };
        let busy = self.entrants.iter().filter(|(_, own)| has_work(own));
        busy.max_by_key(|(_, own)| need(own)).map(|(&team, _)| team)
    }

    /// `None` if it turns out to have nothing to play.
    pub(crate) fn task_for(&mut self, team: TeamId) -> Option<Task> {
        if self.entrants[&team].newcomer.is_some() {
            return self.first_task(team);
        }
        let mut pairings = Vec::new();
        while pairings.len() < PAIRINGS_IN_A_TASK
            && let Some(other) = self.entrant(team).due.pop_front()
        {
            let Some((players, goal)) = self.unfinished(team, other) else { continue };
            if self.slow.contains(&players[1].id) && !self.slow.contains(&players[0].id) {
                self.entrant(other).due.push_back(team);
            } else {
                pairings.push(self.claim(players, goal));
            }
        }
        (!pairings.is_empty()).then_some(Task { team, is_first: false, pairings })
    }

    /// The ranked players of two teams and their goal, unless that is reached or being played for.
    fn unfinished(&self, team: TeamId, other: TeamId) -> Option<([Arc<Player>; 2], u32)> {
        let (own, other) = (self.entrants.get(&team)?, self.entrants.get(&other)?.ranked.as_ref()?);
        let (goal, own) = (*own.goals.get(&other.team)?, own.ranked.as_ref()?);
        let due = pair(own.id, other.id);
        let is_due =
            !self.running.contains(&due) && self.played(due).is_none_or(|own| own.played() < goal);
        is_due.then(|| ([Arc::clone(own), Arc::clone(other)], goal))
    }

    pub(crate) fn finish(&mut self, Task { team, is_first, pairings }: Task, took: Duration) {
        for (players, pairing, _) in pairings {
            let due = players.each_ref().map(|player| player.id);
            self.running.remove(&due);
            if pairing.played() > 0 && due.iter().all(|id| self.players.contains_key(id)) {
                self.slow
                    .extend((0..2).filter(|&side| pairing.is_slow(side)).map(|side| due[side]));
                self.results.set(due, pairing);
                due.into_iter().for_each(|id| self.note_news(id));
            }
            // Whoever passed it over in the meantime has left it to this task.
            let other = players[usize::from(players[0].team == team)].team;
            if self.unfinished(team, other).is_some() {
                self.entrant(team).due.push_back(other);
            }
        }
        if let Some(entrant) = self.entrants.get_mut(&team) {
            entrant.time_used += took;
            entrant.first_pairings = entrant.first_pairings.saturating_sub(is_first.into());
            if entrant.newcomer.clone().is_some_and(|own| self.first_lacking(&own) == 0) {
                self.promote(team);
            }
        }
    }

    /// Takes a file off the ladder until its team hands in again, or the server starts again.
    pub(crate) fn fail(&mut self, file: FileId, reason: &str) {
        for entrant in self.entrants.values_mut() {
            let [ranked, newcomer] = [&mut entrant.ranked, &mut entrant.newcomer]
                .map(|place| place.take_if(|bot| bot.file.id == file));
            if let Some(failed) = newcomer.or(ranked.filter(|_| entrant.newcomer.is_none())) {
                (entrant.ranked, entrant.failure) = (None, Some((failed.version, reason.into())));
            }
        }
        self.field += 1;
        self.list_players();
    }
}

#[cfg(test)]
mod tests;

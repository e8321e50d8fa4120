//! Which pairings the ladder has played, and which it plays next.
//!
//! A new version first plays one seed against every ranked bot, and then takes the old one's place.
//! So any two ranked bots have met. Results belong to files, not to teams.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tank_core::lab::ladder::Pairing;

use crate::store::{FileId, StoredFile, TeamId};

/// The lesser first. In a solo game, one file twice.
pub(crate) type Pair = [FileId; 2];

/// For so long, a new version's first matches go before everyone's further ones.
const HEAD_START: Duration = Duration::from_secs(10);
/// Playing several in a row keeps one bot's instance at hand.
const PAIRINGS_IN_A_TASK: usize = 8;

pub(crate) fn pair(a: FileId, b: FileId) -> Pair {
    [a.min(b), a.max(b)]
}

#[derive(Clone)]
pub(crate) struct BotVersion {
    pub file: Arc<StoredFile>,
    /// 0 for an example.
    pub version: u32,
}

/// A team, or an example under a negative number.
#[derive(Default)]
pub(crate) struct Entrant {
    pub ranked: Option<BotVersion>,
    pub newcomer: Option<BotVersion>,
    /// Why a version could not play on this machine.
    pub failure: Option<(u32, String)>,
    /// Those whom the newcomer has yet to meet.
    unmet: VecDeque<FileId>,
    tasks_running: u32,
    /// Unfinished pairings in which it is the slower bot, so that it delays only itself.
    further: VecDeque<Pair>,
    time_used: Duration,
}

pub(crate) struct Task {
    entrant: TeamId,
    is_first: bool,
    /// How many matches each pairing should have after it.
    pub goal: u32,
    pub pairings: Vec<([Arc<StoredFile>; 2], Pairing)>,
}

pub(crate) struct Schedule {
    is_solo: bool,
    matches: u32,
    pub entrants: BTreeMap<TeamId, Entrant>,
    pub results: HashMap<Pair, Arc<Pairing>>,
    /// Changed or removed since they were last saved.
    pub unsaved: HashSet<Pair>,
    /// Every file that is ranked or new, with the number of entrants that have it ranked.
    files: HashMap<FileId, (Arc<StoredFile>, u32)>,
    queued: HashSet<Pair>,
}

impl Entrant {
    fn ranked_file(&self) -> Option<FileId> {
        Some(self.ranked.as_ref()?.file.id)
    }

    fn new_file(&self) -> Option<FileId> {
        Some(self.newcomer.as_ref()?.file.id)
    }

    fn time_charged(&self) -> Duration {
        self.time_used + if self.unmet.is_empty() { HEAD_START } else { Duration::ZERO }
    }

    fn has_work(&self) -> bool {
        !self.unmet.is_empty() || !self.further.is_empty()
    }
}

impl Schedule {
    pub(crate) fn new(is_solo: bool, matches: u32, stored: Vec<(Pair, Pairing)>) -> Self {
        let results = stored.into_iter().map(|(pair, pairing)| (pair, Arc::new(pairing))).collect();
        let (entrants, unsaved, files, queued) = Default::default();
        Schedule { is_solo, matches, entrants, results, unsaved, files, queued }
    }

    pub(crate) fn files(&self) -> HashSet<FileId> {
        self.files.keys().copied().collect()
    }

    /// Each comes with its results, or with `None` if it was removed.
    pub(crate) fn take_unsaved(&mut self) -> Vec<(Pair, Option<Arc<Pairing>>)> {
        let pairs = std::mem::take(&mut self.unsaved);
        pairs.into_iter().map(|pair| (pair, self.results.get(&pair).cloned())).collect()
    }

    fn first_goal(&self) -> u32 {
        if self.is_solo { self.matches } else { 2 }
    }

    fn played(&self, pair: Pair) -> u32 {
        self.results.get(&pair).map_or(0, |pairing| pairing.played())
    }

    fn is_ranked(&self, file: FileId) -> bool {
        self.files.get(&file).is_some_and(|(_, ranked)| *ranked > 0)
    }

    /// An entrant that gets work starts from here, so that time which it did not use is not saved up.
    fn least_used(&self) -> Duration {
        let time_used = |entrant: &Entrant| entrant.time_used;
        let busy = self.entrants.values().filter(|entrant| entrant.has_work()).map(time_used).min();
        busy.or(self.entrants.values().map(time_used).max()).unwrap_or_default()
    }

    /// Makes these the entrants, each with its latest version.
    pub(crate) fn enter(&mut self, latest: &HashMap<TeamId, BotVersion>) {
        let least_used = self.least_used();
        for (id, entrant) in &mut self.entrants {
            if !latest.contains_key(id) {
                (entrant.ranked, entrant.newcomer) = (None, None);
            }
        }
        let ranked = VecDeque::from_iter(self.entrants.values().filter_map(Entrant::ranked_file));
        for (&id, entered) in latest {
            let entrant = self.entrants.entry(id).or_default();
            let present = entrant.newcomer.as_ref().or(entrant.ranked.as_ref());
            let failed = entrant.failure.as_ref().map(|(version, _)| *version);
            if present.map(|bot| bot.version).or(failed) != Some(entered.version) {
                entrant.unmet =
                    if self.is_solo { [entered.file.id].into() } else { ranked.clone() };
                (entrant.newcomer, entrant.failure) = (Some(entered.clone()), None);
                entrant.time_used = entrant.time_used.max(least_used);
            }
        }
        self.count_files();
        for id in Vec::from_iter(self.entrants.keys().copied()) {
            self.promote_if_ready(id);
        }
        let is_kept = |pair: &Pair| pair.iter().all(|file| self.files.contains_key(file));
        self.unsaved
            .extend(self.results.extract_if(|pair, _| !is_kept(pair)).map(|(pair, _)| pair));
    }

    fn count_files(&mut self) {
        self.files.clear();
        for entrant in self.entrants.values() {
            for (entered, is_ranked) in [(&entrant.ranked, 1), (&entrant.newcomer, 0)] {
                if let Some(BotVersion { file, .. }) = entered {
                    self.files.entry(file.id).or_insert_with(|| (Arc::clone(file), 0)).1 +=
                        is_ranked;
                }
            }
        }
    }

    /// Drops the opponents that need not be met from the front of its queue. Gives the next pairing.
    fn next_unmet(&mut self, id: TeamId) -> Option<Pair> {
        loop {
            let entrant = &self.entrants[&id];
            let other = *entrant.unmet.front()?;
            let due = entrant.new_file().map(|own| pair(own, other));
            let is_due = |&due: &Pair| {
                (self.is_solo || self.is_ranked(other)) && self.played(due) < self.first_goal()
            };
            if let Some(due) = due.filter(is_due) {
                return Some(due);
            }
            self.entrant(id).unmet.pop_front();
        }
    }

    fn entrant(&mut self, id: TeamId) -> &mut Entrant {
        self.entrants.entry(id).or_default()
    }

    fn promote_if_ready(&mut self, id: TeamId) {
        if self.next_unmet(id).is_some() || self.entrants[&id].tasks_running > 0 {
            return;
        }
        let Some(newcomer) = self.entrant(id).newcomer.take() else { return };
        let file = newcomer.file.id;
        self.entrant(id).ranked = Some(newcomer);
        self.count_files();
        if self.is_solo {
            return;
        }
        let least_used = self.least_used();
        for other in Vec::from_iter(self.entrants.keys().copied().filter(|&other| other != id)) {
            let entrant = self.entrant(other);
            entrant.time_used = entrant.time_used.max(least_used);
            entrant.unmet.extend(entrant.newcomer.as_ref().map(|_| file));
            let Some(due) = entrant.ranked_file().map(|theirs| pair(file, theirs)) else {
                continue;
            };
            if self.played(due) < self.matches && self.queued.insert(due) {
                let slower = self.results.get(&due).map_or(file, |pairing| due[pairing.costlier()]);
                self.entrant(if slower == file { id } else { other }).further.push_back(due);
            }
        }
    }

    /// For the entrant that has had the least time.
    pub(crate) fn next_task(&mut self) -> Option<Task> {
        loop {
            let busy = self.entrants.iter().filter(|(_, entrant)| entrant.has_work());
            let (&id, entrant) = busy.min_by_key(|(_, entrant)| entrant.time_charged())?;
            let (is_first, mut pairs) = (!entrant.unmet.is_empty(), Vec::new());
            while is_first
                && pairs.len() < PAIRINGS_IN_A_TASK
                && let Some(due) = self.next_unmet(id)
            {
                self.entrant(id).unmet.pop_front();
                pairs.push(due);
            }
            if !is_first && let Some(due) = self.entrant(id).further.pop_front() {
                if due.iter().all(|&file| self.is_ranked(file)) && self.played(due) < self.matches {
                    pairs.push(due);
                } else {
                    self.queued.remove(&due);
                }
            }
            if pairs.is_empty() {
                self.promote_if_ready(id);
                continue;
            }
            self.entrant(id).tasks_running += u32::from(is_first);
            let pairings = pairs.into_iter().map(|due| {
                let so_far = self.results.get(&due).map(|pairing| Pairing::clone(pairing));
                (due.map(|file| Arc::clone(&self.files[&file].0)), so_far.unwrap_or_default())
            });
            let goal = if is_first { self.first_goal() } else { self.matches };
            return Some(Task { entrant: id, is_first, goal, pairings: pairings.collect() });
        }
    }

    /// What the task left unfinished goes back to the front of its queue.
    pub(crate) fn finish(&mut self, task: Task, took: Duration) {
        let Task { entrant: id, is_first, goal, pairings } = task;
        for (files, pairing) in pairings {
            let due = files.map(|file| file.id);
            if pairing.played() > self.played(due)
                && due.iter().all(|file| self.files.contains_key(file))
            {
                self.results.insert(due, Arc::new(pairing));
                self.unsaved.insert(due);
            }
            let (is_done, entrant) = (self.played(due) >= goal, self.entrant(id));
            let own = due.iter().position(|&file| Some(file) == entrant.new_file());
            match (is_first, is_done) {
                (true, false) => {
                    own.into_iter().for_each(|side| entrant.unmet.push_front(due[1 - side]))
                }
                (true, true) => {}
                (false, false) => entrant.further.push_front(due),
                (false, true) => _ = self.queued.remove(&due),
            }
        }
        let entrant = self.entrant(id);
        entrant.time_used += took;
        entrant.tasks_running -= u32::from(is_first);
        self.promote_if_ready(id);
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
        self.count_files();
    }
}

#[cfg(test)]
mod tests {
    use tank_core::bots::Format;

    use super::*;

    /// Team 1 has the first file, and so on. A file's number is also its version.
    fn enter(schedule: &mut Schedule, files: &[FileId]) {
        let bot = |&id: &FileId| {
            let file = StoredFile { id, sha256: String::new(), format: Format::Wasm };
            BotVersion { file: Arc::new(file), version: id }
        };
        schedule.enter(&(1..).zip(files.iter().map(bot)).collect());
    }

    /// Every match is a draw. Gives each pair that played, with the number of matches it reached.
    fn play_all(schedule: &mut Schedule) -> Vec<(Pair, u32)> {
        let mut played = Vec::new();
        while let Some(mut task) = schedule.next_task() {
            for (files, pairing) in &mut task.pairings {
                let mut stored = serde_json::json!(pairing);
                stored["halves"] = "1".repeat(task.goal as usize).into();
                *pairing = serde_json::from_value(stored).unwrap();
                played.push(([files[0].id, files[1].id], task.goal));
            }
            schedule.finish(task, Duration::from_millis(1));
        }
        played
    }

    fn settled(files: &[FileId]) -> Schedule {
        let mut schedule = Schedule::new(false, 10, Vec::new());
        enter(&mut schedule, files);
        play_all(&mut schedule);
        schedule
    }

    #[test]
    fn a_newcomer_meets_everyone_before_any_pairing_is_finished() {
        let mut schedule = settled(&[1, 2]);
        enter(&mut schedule, &[1, 2, 3]);
        assert_eq!(play_all(&mut schedule), [([1, 3], 2), ([2, 3], 2), ([1, 3], 10), ([2, 3], 10)]);
    }

    #[test]
    fn an_old_version_stays_ranked_until_the_new_one_has_played() {
        let mut schedule = settled(&[1, 2]);
        enter(&mut schedule, &[1, 3]);
        assert_eq!(schedule.entrants[&2].ranked_file(), Some(2));
        play_all(&mut schedule);
        assert_eq!(schedule.entrants[&2].ranked_file(), Some(3));
    }

    #[test]
    fn a_version_that_failed_is_not_tried_again() {
        let mut schedule = settled(&[1, 2]);
        schedule.fail(2, "it is damaged");
        enter(&mut schedule, &[1, 2]);
        assert!(schedule.next_task().is_none());
        assert_eq!(schedule.files(), [1].into());
    }
}

//! The ladder at one moment, as everyone sees it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use tank_arena::lock;
use tank_core::lab::ladder::{self, Form, Side, Size};
use tank_core::tournament::Standing;
use tank_games::{BotId, Game};

use super::player::{Goals, Player};
use super::schedule::Schedule;
use crate::store::TeamId;

/// A row with less of its matches played is provisional.
const SETTLED_SHARE: f64 = 0.9;
/// One board looks at about so many pairings, besides those of the newly ranked. The rest wait for the next.
const PAIRINGS_AT_ONCE: usize = 50_000;

#[derive(Default)]
pub(crate) struct Board {
    /// Best first.
    pub rows: Vec<BoardRow>,
    /// The versions that have no rank yet.
    pub newcomers: HashMap<TeamId, u32>,
    pub failures: HashMap<TeamId, String>,
    /// If the round robin is sampled.
    pub matches_each: Option<u32>,
    pub(super) pending: usize,
    /// Whether it has left out some news.
    pub(super) is_behind: bool,
    pub(super) changes: u64,
}

#[derive(Serialize)]
pub(crate) struct BoardRow {
    #[serde(flatten)]
    pub standing: Standing,
    pub provisional: bool,
    pub example: bool,
    #[serde(skip)]
    pub record: Arc<Record>,
}

/// What one ranked player had played when it was last looked at.
pub(crate) struct Record {
    pub player: Arc<Player>,
    /// In a solo game, the player itself.
    pub met: Vec<(Arc<Player>, Side)>,
    goals: Arc<Goals>,
    form: Form,
    unfinished: usize,
    is_provisional: bool,
    /// The number of the board that it was made for.
    made: u64,
}

impl Board {
    pub(crate) fn row_of(&self, team: TeamId) -> Option<&BoardRow> {
        self.rows.iter().find(|row| row.record.player.team == team)
    }
}

/// Makes each board from the last one, and from the players who have news.
#[derive(Default)]
pub(super) struct Boards {
    records: HashMap<TeamId, Arc<Record>>,
    made: u64,
}

impl Boards {
    pub(super) fn next(&mut self, game: Game, schedule: &Mutex<Schedule>) -> Board {
        self.made += 1;
        self.take_news(schedule);
        let mut schedule = lock(schedule);
        let (mut board, size) = (Board::default(), schedule.size);
        if let Size::Sampled { matches_each } = size {
            board.matches_each = Some(matches_each);
        }
        self.records
            .retain(|team, _| schedule.entrants.get(team).is_some_and(|own| own.ranked.is_some()));
        for (&team, entrant) in &schedule.entrants {
            // One that was ranked a moment ago is still new to this board.
            let shown = self.records.get(&team).map(|record| &record.player);
            let unshown = entrant
                .ranked
                .as_ref()
                .filter(|own| shown.is_none_or(|shown| !Arc::ptr_eq(shown, own)));
            board
                .newcomers
                .extend(entrant.newcomer.as_ref().or(unshown).map(|bot| (team, bot.version)));
            board.failures.extend(entrant.failure.clone().map(|(_, reason)| (team, reason)));
            board.is_behind |= entrant.has_news && entrant.ranked.is_some();
        }
        let needs_plan = schedule.needs_plan();
        self.note_doubts(&mut schedule);
        drop(schedule);

        let mut records = Vec::from_iter(self.records.values());
        records.sort_by_key(|record| &record.player.name);
        let unfinished = records.iter().map(|record| record.unfinished).sum::<usize>().div_ceil(2);
        board.pending =
            (board.newcomers.len() + unfinished).max((board.is_behind || needs_plan).into());
        for standing in standings(game, &records, (board.pending == 0).then_some(size)) {
            let record = Arc::clone(records[standing.bot]);
            let (provisional, example) = (record.is_provisional, record.player.team < 0);
            board.rows.push(BoardRow { standing, provisional, example, record });
        }
        board
    }

    /// The newly ranked come first, and then those who have waited longest.
    fn take_news(&mut self, schedule: &Mutex<Schedule>) {
        let (mut waiting, mut ranked) = (Vec::new(), 0_usize);
        for (&team, entrant) in &lock(schedule).entrants {
            let Some(player) = &entrant.ranked else { continue };
            let last = self.records.get(&team).filter(|last| Arc::ptr_eq(&last.player, player));
            waiting.extend(entrant.has_news.then_some((last.map(|last| last.made), team)));
            ranked += 1;
        }
        waiting.sort_unstable();
        let known: f64 = self.records.keys().map(|&team| self.score(team)).sum();
        let (mut total, mut pairings) =
            (known + 0.5 * (ranked as f64 - self.records.len() as f64), 0);
        for (made, team) in waiting {
            if made.is_some() && pairings > PAIRINGS_AT_ONCE {
                break;
            }
            let of_others = total - self.score(team);
            if let Some(record) = self.record(schedule, team, (ranked - 1, of_others)) {
                pairings += record.met.len().max(record.goals.len());
                total = of_others + record.form.estimate.score;
                self.records.insert(team, Arc::new(record));
            }
        }
    }

    fn score(&self, team: TeamId) -> f64 {
        self.records.get(&team).map_or(0.5, |record| record.form.estimate.score)
    }

    /// The other ranked bots come as their number and the sum of their scores.
    fn record(
        &self,
        schedule: &Mutex<Schedule>,
        team: TeamId,
        others: (usize, f64),
    ) -> Option<Record> {
        let mut schedule = lock(schedule);
        let entrant = schedule.entrants.get_mut(&team)?;
        let (player, goals) = (entrant.ranked.clone()?, Arc::clone(&entrant.goals));
        entrant.has_news = false;
        let ranked = |(id, side)| {
            let other = schedule.entrants.get(&schedule.players.get(&id)?.team)?.ranked.as_ref()?;
            (other.id == id).then(|| (Arc::clone(other), side))
        };
        let met = Vec::from_iter(schedule.results.of(player.id).filter_map(ranked));
        let (is_sampled, needs_plan) = (schedule.size.is_sampled(), schedule.needs_plan());
        drop(schedule);

        let (mut played, mut unfinished) = (0, goals.len());
        for (other, Side(pairing, _)) in &met {
            if let Some(&goal) = goals.get(&other.team).filter(|_| pairing.is_sampled == is_sampled)
            {
                played += u64::from(pairing.played().min(goal));
                unfinished -= usize::from(pairing.played() >= goal);
            }
        }
        let wanted: u64 = goals.values().copied().map(u64::from).sum();
        let is_provisional =
            (played as f64) < SETTLED_SHARE * wanted as f64 || (wanted == 0 && needs_plan);
        let scored = met.iter().map(|(other, side)| (self.score(other.team), side));
        let form = Form::new(scored, others.0, others.1);
        Some(Record { player, met, goals, form, unfinished, is_provisional, made: self.made })
    }

    fn note_doubts(&self, schedule: &mut Schedule) {
        let mut scores = Vec::from_iter(self.records.keys().map(|&team| self.score(team)));
        scores.sort_by(f64::total_cmp);
        for (team, entrant) in &mut schedule.entrants {
            if let Some((low, high)) =
                self.records.get(team).map(|own| own.form.estimate.interval())
            {
                let below = |bound: f64| scores.partition_point(|&score| score < bound);
                entrant.doubt = below(high).saturating_sub(below(low));
            }
        }
    }
}

/// `records` are in order of name. `played` is the size of the round robin, if it is complete.
fn standings(game: Game, records: &[&Arc<Record>], played: Option<Size>) -> Vec<Standing> {
    let id = |record: &&Arc<Record>| {
        let Player { name, file, .. } = &*record.player;
        BotId { name: name.clone(), sha256: file.sha256.clone(), runtime: None }
    };
    let bots = Vec::from_iter(records.iter().map(id));
    let forms = Vec::from_iter(records.iter().map(|record| record.form));
    match played {
        _ if game.is_solo() => ladder::hunt_standings(&bots, &forms),
        None => ladder::provisional_standings(&bots, &forms),
        Some(size) => {
            let places: HashMap<_, _> =
                records.iter().map(|own| own.player.team).zip(0..).collect();
            let met = Vec::from_iter(records.iter().map(|record| {
                let counted = record.met.iter().filter_map(|(other, side)| {
                    Some((places[&other.team], (side, *record.goals.get(&other.team)?)))
                });
                counted.collect()
            }));
            ladder::final_standings(&bots, size, &met)
        }
    }
}

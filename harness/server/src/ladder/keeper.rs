//! The thread that follows the database, publishes each lab's board, and saves its results.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use tank_arena::lock;

use super::board::Boards;
use super::player::{self, Player};
use crate::app::App;
use crate::error::Result;
use crate::labs::OpenLab;
use crate::store::{TeamId, Version};

const PAUSE: Duration = Duration::from_millis(200);
/// So that one save holds up no upload, and no board.
const PAIRINGS_SAVED_AT_ONCE: usize = 2_000;
/// A ladder that has had nothing to play for this long gives up the memory of its bots.
const UNLOADS_AFTER: Duration = Duration::from_secs(30);

/// What is known of one lab.
#[derive(Default)]
pub(super) struct Keeper {
    /// Those that the schedule has been told of.
    changes: u64,
    boards: Boards,
    /// Each team's version and rank, as they were last stored.
    noted: HashMap<TeamId, (u32, usize)>,
    has_new_ranks: bool,
    idle_since: Option<Instant>,
}

/// The keeper's life.
pub(crate) fn keep(app: &App) -> ! {
    let mut last_error = None;
    loop {
        let began = Instant::now();
        let errors =
            app.labs().into_iter().filter_map(|lab| lock(&lab.ladder.keeper).take_turn(&lab).err());
        let error = Vec::from_iter(errors).pop().map(|error| error.message);
        if let Some(error) = error.as_ref().filter(|_| error != last_error) {
            tracing::error!("the ladder cannot be saved, and goes on in memory: {error}");
        }
        last_error = error;
        // Ranking a very large class must leave time for playing.
        std::thread::sleep(PAUSE.max(2 * began.elapsed()));
    }
}

impl Keeper {
    fn take_turn(&mut self, lab: &OpenLab) -> Result<()> {
        let ladder = &lab.ladder;
        let changes = ladder.changes.load(SeqCst);
        let has_changed = changes != self.changes;
        if has_changed {
            follow_database(lab)?;
            self.changes = changes;
        }
        if ladder.has_results.swap(false, SeqCst) || has_changed || ladder.board().0.is_behind {
            let mut board = self.boards.next(lab.core.game(), &ladder.schedule);
            board.changes = changes;
            *lock(&ladder.board) = Arc::new(board);
            (self.has_new_ranks, self.idle_since) = (!ladder.is_at_rest, None);
        } else if ladder.board().1 == 0
            && self.idle_since.get_or_insert_with(Instant::now).elapsed() > UNLOADS_AFTER
        {
            *lock(&lab.bots) = HashMap::new();
            self.idle_since = None;
        }
        if self.has_new_ranks {
            self.save_ranks(lab)?;
            self.has_new_ranks = false;
        }
        save_pairings(lab)
    }

    fn save_ranks(&mut self, lab: &OpenLab) -> Result<()> {
        let board = lab.ladder.board().0;
        let teams = board.rows.iter().filter(|row| !row.example);
        let ranks = teams
            .map(|row| (row.record.player.team, (row.record.player.version, row.standing.rank)));
        let moved = Vec::from_iter(ranks.filter(|(team, now)| self.noted.get(team) != Some(now)));
        if !moved.is_empty() {
            lab.store.write(|db| db.note_ranks(&moved, board.rows.len()))?;
            self.noted.extend(moved);
        }
        Ok(())
    }
}

fn follow_database(lab: &OpenLab) -> Result<()> {
    let ladder = &lab.ladder;
    let (teams, mut versions) = lab.store.read(|db| Ok((db.active_teams()?, db.all_latest()?)))?;
    let examples = (1..).zip(&ladder.examples).map(|(number, (name, file)): (TeamId, _)| {
        Player::new(&ladder.seed, -number, (*name).into(), Arc::clone(file), 0)
    });
    let teams = teams.into_iter().filter_map(|team| {
        let Version { file, number, .. } = versions.remove(&team.id)?;
        Some(Player::new(&ladder.seed, team.id, team.public_name, file, number))
    });
    let latest: HashMap<_, _> =
        examples.chain(teams).map(|own| (own.team, Arc::new(own))).collect();
    let size = super::size(&lab.core, latest.len());
    let mut schedule = lock(&ladder.schedule);
    schedule.enter(latest, size);
    if ladder.is_at_rest {
        schedule.rank_all_who_have_played();
        let (field, plan) =
            (schedule.field, player::plan(schedule.ranked().cloned().collect(), size));
        schedule.follow(field, plan);
    }
    let files = HashSet::<_>::from_iter(schedule.players.values().map(|player| player.file.id));
    drop(schedule);
    lab.app.ladders_bell.ring();
    lock(&lab.bots).retain(|file, _| files.contains(file));
    Ok(())
}

fn save_pairings(lab: &OpenLab) -> Result<()> {
    let ladder = &lab.ladder;
    let unsaved = lock(&ladder.schedule).results.take_unsaved(PAIRINGS_SAVED_AT_ONCE);
    if unsaved.is_empty() || ladder.is_at_rest {
        return Ok(());
    }
    // The lab may have got other rules a moment ago.
    let saved = lab.store.write(|db| {
        if db.settings()?.origin == ladder.origin { db.set_pairings(&unsaved) } else { Ok(()) }
    });
    saved.inspect_err(|_| {
        lock(&ladder.schedule).results.unsaved.extend(unsaved.iter().map(|(pair, _)| *pair))
    })
}

/// Before a lab is opened again, so that the new ladder starts from all that this one has played.
pub(crate) fn save_all(lab: &OpenLab) -> Result<()> {
    let _keeper = lock(&lab.ladder.keeper);
    let batches = lock(&lab.ladder.schedule).results.unsaved.len().div_ceil(PAIRINGS_SAVED_AT_ONCE);
    (0..batches).try_for_each(|_| save_pairings(lab))
}

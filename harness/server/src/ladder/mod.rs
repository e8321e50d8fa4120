//! The live ladder. Workers play what the schedule gives them, and one keeper follows the database,
//! saves the results and publishes the board.

mod board;
mod player;
mod results;
mod schedule;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use board::Boards;
pub(crate) use board::{Board, BoardRow};
use player::Player;
use results::Results;
use schedule::{Schedule, Task};
use tank_arena::{Options, lock, sha256_hex};
use tank_core::bots::Format;
use tank_core::lab::Lab;
use tank_core::lab::ladder::{Size, series_seed};
use tank_core::text::printable;
use tank_games::Seed;

use crate::app::App;
use crate::error::{Error, Result};
use crate::folder::Folder;
use crate::store::{FileId, Store, StoredFile, TeamId, Version};

/// After this long at one task, a worker asks whose turn it is.
const TIME_SLICE: Duration = Duration::from_millis(100);
const KEEPERS_PAUSE: Duration = Duration::from_millis(200);
/// A worker that has stood aside for grades looks again after this long.
const IDLE_PAUSE: Duration = Duration::from_secs(1);
/// So that one save holds up no upload, and no board.
const PAIRINGS_SAVED_AT_ONCE: usize = 2_000;
/// While there are matches to play, so many times as long goes to them as to making plans.
const PLAY_FOR_A_PLAN: u32 = 10;
/// That of the stored pairings, which are played again when it changes.
const PAIRINGS_VERSION: u32 = 2;

pub(crate) struct Ladder {
    /// It is public, and is not the grading seed.
    pub seed: Seed,
    pub examples: Vec<(&'static str, Arc<StoredFile>)>,
    schedule: Mutex<Schedule>,
    has_work: Condvar,
    /// When the next plan may be made. It is locked while one is.
    next_plan: Mutex<Instant>,
    /// Counts the changes to teams and versions. A board says which it has seen.
    changes: AtomicU64,
    has_results: AtomicBool,
    board: Mutex<Arc<Board>>,
}

impl Ladder {
    pub(crate) fn open(
        folder: &Folder,
        store: &Store,
        lab: &Lab,
        options: &Options,
    ) -> Result<Self> {
        let hash =
            |language| Some(sha256_hex(&options.runtimes.get(&language)?.read(language).ok()?));
        let runtimes = tank_games::Language::ALL.map(hash);
        let played_under = (
            PAIRINGS_VERSION,
            tank_games::ENGINE_VERSION,
            lab.game(),
            &lab.contest().rules,
            runtimes,
        );
        let origin = sha256_hex(&serde_json::to_vec(&played_under)?);
        store.write(|db| {
            let settings = db.settings()?;
            if settings.origin != origin {
                db.forget_pairings()?;
                db.change_settings(|settings| settings.origin = origin)?;
            }
            let mut examples = Vec::new();
            for example in lab.examples() {
                let sha256 = folder.keep(example.wasm, Format::Wasm.extension())?;
                let file = db.add_file(sha256, Format::Wasm, example.wasm.len())?;
                examples.push((example.name, Arc::new(file)));
            }
            let hunts = lab.game().is_solo().then(|| lab.matches());
            let schedule = Schedule::new(hunts, size(lab, 0), Results::new(db.pairings()?));
            Ok(Ladder {
                seed: Seed::new(settings.ladder_seed),
                examples,
                schedule: Mutex::new(schedule),
                has_work: Condvar::new(),
                next_plan: Mutex::new(Instant::now()),
                changes: 1.into(),
                has_results: false.into(),
                board: Mutex::default(),
            })
        })
    }

    /// To be called after any change to teams, members or versions.
    pub(crate) fn note_change(&self) {
        self.changes.fetch_add(1, SeqCst);
    }

    /// Also gives the number of pairings and versions that wait, which is 0 only if the board is final.
    pub(crate) fn board(&self) -> (Arc<Board>, usize) {
        let changes = self.changes.load(SeqCst);
        let board = Arc::clone(&lock(&self.board));
        let pending = board.pending.max(usize::from(board.changes < changes));
        (board, pending)
    }
}

fn size(lab: &Lab, bots: usize) -> Size {
    match lab.matches_each(bots) {
        Some(matches_each) => Size::Sampled { matches_each },
        None => Size::Full { matches: lab.matches() },
    }
}

/// A worker's life. The last worker is kept free for new versions, and all but the first leave the
/// processors to the students who are waiting for a grade.
pub(crate) fn play(app: &App, worker: usize) -> ! {
    let ladder = &app.ladder;
    let is_spare = worker == app.sandbox.options().jobs;
    loop {
        let only_urgent = is_spare || (worker > 0 && app.practices.length() > 0);
        let Some(mut task) = ladder.next_task(only_urgent) else { continue };
        ladder.has_work.notify_all();
        let began = Instant::now();
        let played = play_task(app, &mut task, began);
        let mut schedule = lock(&ladder.schedule);
        if let Err((file, error)) = played {
            tracing::error!("a bot is off the ladder: {}", printable(&error.message));
            schedule.fail(file, &error.message);
        }
        schedule.finish(task, began.elapsed());
        ladder.has_work.notify_all();
        ladder.has_results.store(true, SeqCst);
    }
}

impl Ladder {
    /// Without a task, it has done a short piece of planning, or waited a moment.
    fn next_task(&self, only_urgent: bool) -> Option<Task> {
        let mut schedule = lock(&self.schedule);
        // Even looking for a task can rank a newcomer.
        let had_newcomers = schedule.entrants.values().any(|own| own.newcomer.is_some());
        self.has_results.fetch_or(had_newcomers, SeqCst);
        if let Some(task) = schedule.urgent_task() {
            return Some(task);
        }
        let neediest = if only_urgent { None } else { schedule.neediest() };
        if !only_urgent
            && schedule.needs_plan()
            && let Ok(mut next_plan) = self.next_plan.try_lock()
            && (neediest.is_none() || Instant::now() > *next_plan)
        {
            let (field, size, began) = (schedule.field, schedule.size, Instant::now());
            let players = schedule.ranked().cloned().collect();
            drop(schedule);
            let plan = player::plan(players, size);
            lock(&self.schedule).follow(field, plan);
            *next_plan = Instant::now() + PLAY_FOR_A_PLAN * began.elapsed();
            self.has_results.store(true, SeqCst);
            return None;
        }
        match neediest {
            Some(team) => schedule.task_for(team),
            None => {
                drop(self.has_work.wait_timeout(schedule, IDLE_PAUSE));
                None
            }
        }
    }
}

/// An error is the host's, and comes with the file that it is put down to.
fn play_task(app: &App, task: &mut Task, began: Instant) -> Result<(), (FileId, Error)> {
    for (players, pairing, goal) in &mut task.pairings {
        let load = |player: &Player| app.bot(&player.file).map_err(|error| (player.file.id, error));
        let bots = [load(&players[0])?, load(&players[1])?];
        let names = players.each_ref().map(|player| player.name.as_str());
        let seed = series_seed(&app.ladder.seed, pairing.is_sampled, names);
        while pairing.played() < *goal {
            let played = app.lab.play_on(pairing, bots.each_ref(), &seed);
            // An example is never at fault.
            let blamed = &players[usize::from(players[0].team < players[1].team)];
            played.map_err(|error| (blamed.file.id, error.into()))?;
            if began.elapsed() > TIME_SLICE {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The keeper's life.
pub(crate) fn keep(app: &App) -> ! {
    let mut keeper = Keeper { app, changes: 0, boards: Boards::default(), noted: HashMap::new() };
    let mut last_error = None;
    loop {
        let began = Instant::now();
        let error = keeper.take_turn().err().map(|error| error.message);
        if let Some(error) = error.as_ref().filter(|_| error != last_error) {
            tracing::error!("the ladder cannot be saved, and goes on in memory: {error}");
        }
        last_error = error;
        // Ranking a very large class must leave time for playing.
        std::thread::sleep(KEEPERS_PAUSE.max(2 * began.elapsed()));
    }
}

struct Keeper<'a> {
    app: &'a App,
    /// Those that the schedule has been told of.
    changes: u64,
    boards: Boards,
    /// Each team's version and rank, as they were last stored.
    noted: HashMap<TeamId, (u32, usize)>,
}

impl Keeper<'_> {
    fn take_turn(&mut self) -> Result<()> {
        let (app, ladder) = (self.app, &self.app.ladder);
        let changes = ladder.changes.load(SeqCst);
        let has_changed = changes != self.changes;
        if has_changed {
            self.follow_database()?;
            self.changes = changes;
        }
        if ladder.has_results.swap(false, SeqCst) || has_changed || self.boards.is_behind {
            let mut board = self.boards.next(app.lab.game(), &ladder.schedule);
            board.changes = changes;
            *lock(&ladder.board) = Arc::new(board);
        }
        self.save_ranks()?;
        self.save_pairings()
    }

    fn follow_database(&mut self) -> Result<()> {
        let (app, ladder) = (self.app, &self.app.ladder);
        let (teams, mut versions) =
            app.store.read(|db| Ok((db.active_teams()?, db.all_latest()?)))?;
        let examples = (1..).zip(&ladder.examples).map(|(number, (name, file)): (TeamId, _)| {
            Player::new(&ladder.seed, -number, (*name).into(), Arc::clone(file), 0)
        });
        let teams = teams.into_iter().filter_map(|team| {
            let Version { file, number, .. } = versions.remove(&team.id)?;
            Some(Player::new(&ladder.seed, team.id, team.public_name, file, number))
        });
        let latest: HashMap<_, _> =
            examples.chain(teams).map(|own| (own.team, Arc::new(own))).collect();
        let size = size(&app.lab, latest.len());
        let mut schedule = lock(&ladder.schedule);
        schedule.enter(latest, size);
        let files = HashSet::<_>::from_iter(schedule.players.values().map(|player| player.file.id));
        drop(schedule);
        ladder.has_work.notify_all();
        lock(&app.bots).retain(|file, _| files.contains(file));
        Ok(())
    }

    fn save_ranks(&mut self) -> Result<()> {
        let board = self.app.ladder.board().0;
        let teams = board.rows.iter().filter(|row| !row.example);
        let ranks = teams
            .map(|row| (row.record.player.team, (row.record.player.version, row.standing.rank)));
        let moved = Vec::from_iter(ranks.filter(|(team, now)| self.noted.get(team) != Some(now)));
        if !moved.is_empty() {
            self.app.store.write(|db| db.note_ranks(&moved, board.rows.len()))?;
            self.noted.extend(moved);
        }
        Ok(())
    }

    fn save_pairings(&self) -> Result<()> {
        let (store, ladder) = (&self.app.store, &self.app.ladder);
        let unsaved = lock(&ladder.schedule).results.take_unsaved(PAIRINGS_SAVED_AT_ONCE);
        if unsaved.is_empty() {
            return Ok(());
        }
        store.write(|db| db.set_pairings(&unsaved)).inspect_err(|_| {
            lock(&ladder.schedule).results.unsaved.extend(unsaved.iter().map(|(pair, _)| *pair));
        })
    }
}

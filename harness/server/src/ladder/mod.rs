//! The live ladder. Workers play what the schedule gives them, and one keeper follows the database,
//! saves the results and publishes the board.

mod board;
mod schedule;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use board::{Board, BoardRow};
use schedule::{BotVersion, Schedule, Task};
use tank_arena::{Options, lock, sha256_hex};
use tank_core::bots::Format;
use tank_core::lab::Lab;
use tank_core::text::printable;
use tank_games::Seed;

use crate::app::App;
use crate::error::{Error, Result};
use crate::folder::Folder;
use crate::store::{FileId, Store, StoredFile, TeamId, Version};

/// After this long at one task, a worker asks whose turn it is.
const TIME_SLICE: Duration = Duration::from_millis(100);
const KEEPERS_PAUSE: Duration = Duration::from_millis(200);
/// So that one save holds up no upload.
const PAIRINGS_SAVED_AT_ONCE: usize = 2_000;

pub(crate) struct Ladder {
    /// It is public, and is not the grading seed.
    pub seed: Seed,
    pub examples: Vec<(&'static str, Arc<StoredFile>)>,
    schedule: Mutex<Schedule>,
    has_work: Condvar,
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
        let played_under =
            (tank_games::ENGINE_VERSION, lab.game(), &lab.contest().rules, lab.matches(), runtimes);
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
            let schedule = Schedule::new(lab.game().is_solo(), lab.matches(), db.pairings()?);
            Ok(Ladder {
                seed: Seed::new(settings.ladder_seed),
                examples,
                schedule: Mutex::new(schedule),
                has_work: Condvar::new(),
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

/// A worker's life.
pub(crate) fn play(app: &App) -> ! {
    let ladder = &app.ladder;
    let mut schedule = lock(&ladder.schedule);
    loop {
        let task = schedule.next_task();
        // Even looking for a task can rank a newcomer.
        ladder.has_results.store(true, SeqCst);
        let Some(mut task) = task else {
            schedule = ladder.has_work.wait(schedule).unwrap_or_else(PoisonError::into_inner);
            continue;
        };
        drop(schedule);
        ladder.has_work.notify_one();
        let began = Instant::now();
        let played = play_task(app, &mut task, began);
        schedule = lock(&ladder.schedule);
        if let Err((file, error)) = played {
            tracing::error!("a bot is off the ladder: {}", printable(&error.message));
            schedule.fail(file, &error.message);
        }
        schedule.finish(task, began.elapsed());
    }
}

/// An error is the host's, and comes with the file that it is put down to.
fn play_task(app: &App, task: &mut Task, began: Instant) -> Result<(), (FileId, Error)> {
    for (files, pairing) in &mut task.pairings {
        let load = |file: &StoredFile| app.bot(file).map_err(|error| (file.id, error));
        let bots = [load(&files[0])?, load(&files[1])?];
        while pairing.played() < task.goal {
            let played = app.lab.play_on(pairing, bots.each_ref(), &app.ladder.seed);
            played.map_err(|error| (files[1].id, error.into()))?;
            if began.elapsed() > TIME_SLICE {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// The keeper's life.
pub(crate) fn keep(app: &App) -> ! {
    let mut keeper = Keeper { app, changes: 0, names: HashMap::new(), noted: HashMap::new() };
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
    names: HashMap<TeamId, String>,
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
        if ladder.has_results.swap(false, SeqCst) || has_changed {
            let mut board = Board::of(&app.lab, &ladder.schedule, &self.names);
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
        let mut latest = HashMap::new();
        self.names.clear();
        for (id, (name, file)) in (1..).map(|number: TeamId| -number).zip(&ladder.examples) {
            latest.insert(id, BotVersion { file: Arc::clone(file), version: 0 });
            self.names.insert(id, (*name).into());
        }
        for team in teams {
            if let Some(Version { file, number, .. }) = versions.remove(&team.id) {
                latest.insert(team.id, BotVersion { file, version: number });
            }
            self.names.insert(team.id, team.public_name);
        }
        let mut schedule = lock(&ladder.schedule);
        schedule.enter(&latest);
        let files = schedule.files();
        drop(schedule);
        ladder.has_work.notify_all();
        lock(&app.bots).retain(|file, _| files.contains(file));
        Ok(())
    }

    fn save_ranks(&mut self) -> Result<()> {
        let board = self.app.ladder.board().0;
        let teams = board.rows.iter().filter(|row| !row.example);
        let ranks = teams.map(|row| (row.team, (row.version, row.ranked.standing.rank)));
        let moved = Vec::from_iter(ranks.filter(|(team, now)| self.noted.get(team) != Some(now)));
        if !moved.is_empty() {
            self.app.store.write(|db| db.note_ranks(&moved, board.rows.len()))?;
            self.noted.extend(moved);
        }
        Ok(())
    }

    fn save_pairings(&self) -> Result<()> {
        let (store, ladder) = (&self.app.store, &self.app.ladder);
        let unsaved = lock(&ladder.schedule).take_unsaved();
        let mut batches = unsaved.chunks(PAIRINGS_SAVED_AT_ONCE);
        let saved = batches.try_for_each(|batch| store.write(|db| db.set_pairings(batch)));
        if saved.is_err() {
            lock(&ladder.schedule).unsaved.extend(unsaved.iter().map(|(pair, _)| *pair));
        }
        saved
    }
}

//! A lab's live ladder. Workers play what the schedule gives them, and one keeper follows the database,
//! saves the results and publishes the board. All labs share the workers and the keeper.

mod board;
mod keeper;
mod player;
mod results;
mod schedule;
mod workers;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Instant;

pub(crate) use board::{Board, BoardRow};
use keeper::Keeper;
pub(crate) use keeper::{keep, save_all};
use results::Results;
use schedule::Schedule;
use tank_arena::{lock, sha256_hex};
use tank_core::bots::Format;
use tank_core::lab::Lab;
use tank_core::lab::ladder::Size;
use tank_games::Seed;
pub(crate) use workers::play;

use crate::app::App;
use crate::error::Result;
use crate::store::{Store, StoredFile};

/// That of the stored pairings, which are played again when it changes.
const PAIRINGS_VERSION: u32 = 2;

pub(crate) struct Ladder {
    /// It is public, and is not the grading seed.
    pub seed: Seed,
    pub examples: Vec<(&'static str, Arc<StoredFile>)>,
    /// That of a finished lab shows what it has played, and plays no more.
    is_at_rest: bool,
    /// What its results depend on besides the bots.
    origin: String,
    schedule: Mutex<Schedule>,
    /// When the next plan may be made. It is locked while one is.
    next_plan: Mutex<Instant>,
    /// Counts the changes to teams and versions. A board says which it has seen.
    changes: AtomicU64,
    has_results: AtomicBool,
    keeper: Mutex<Keeper>,
    board: Mutex<Arc<Board>>,
}

impl Ladder {
    pub(crate) fn open(app: &App, store: &Store, lab: &Lab) -> Result<Self> {
        let played_under = (
            PAIRINGS_VERSION,
            tank_games::ENGINE_VERSION,
            lab.game(),
            &lab.contest().rules,
            &app.runtimes,
        );
        let origin = sha256_hex(&serde_json::to_vec(&played_under)?);
        store.write(|db| {
            let settings = db.settings()?;
            if settings.origin != origin && !settings.is_finished {
                db.forget_pairings()?;
                db.change_settings(|settings| settings.origin = origin.clone())?;
            }
            let mut examples = Vec::new();
            for example in lab.examples() {
                let sha256 = app.folder.keep(example.wasm, Format::Wasm.extension())?;
                let file = db.add_file(sha256, Format::Wasm, example.wasm.len())?;
                examples.push((example.name, Arc::new(file)));
            }
            let hunts = lab.game().is_solo().then(|| lab.matches());
            Ok(Ladder {
                seed: Seed::new(settings.ladder_seed),
                examples,
                is_at_rest: settings.is_finished,
                origin,
                schedule: Mutex::new(Schedule::new(
                    hunts,
                    size(lab, 0),
                    Results::new(db.pairings()?),
                )),
                next_plan: Mutex::new(Instant::now()),
                changes: 1.into(),
                has_results: false.into(),
                keeper: Mutex::default(),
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
        let waiting = if self.is_at_rest { board.is_behind.into() } else { board.pending };
        let pending = waiting.max(usize::from(board.changes < changes));
        (board, pending)
    }
}

fn size(lab: &Lab, bots: usize) -> Size {
    match lab.matches_each(bots) {
        Some(matches_each) => Size::Sampled { matches_each },
        None => Size::Full { matches: lab.matches() },
    }
}

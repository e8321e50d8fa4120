//! Long work, one job at a time. A job is stored, so it goes on after a restart.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tank_arena::lock;
use tank_core::message::Message;
use tank_core::progress::Progress;

use crate::app::App;
use crate::bell::Bell;
use crate::error::{Error, Result, refusal};
use crate::labs::OpenLab;
use crate::lanes;
use crate::results::{self, GradingPlan};
use crate::store::{Author, Db, Job};

/// A job that is itself what ends the server must not do so for ever.
const MAX_STARTS: u32 = 10;
/// Such as while the disk is full.
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    Grading(GradingPlan),
    Final,
}

impl Work {
    pub(crate) fn title(&self) -> &'static str {
        match self {
            Work::Grading(_) => "Grading",
            Work::Final => "The final",
        }
    }

    fn of(job: &Job) -> Result<Self> {
        Ok(serde_json::from_str(&job.work)?)
    }
}

/// What a use case says as it goes, and how far it is.
#[derive(Default)]
pub(crate) struct Notes {
    lines: Mutex<Vec<String>>,
    step: Mutex<Step>,
    is_cancelled: AtomicBool,
}

#[derive(Clone, Default, Serialize)]
struct Step {
    done: u64,
    total: u64,
    units: &'static str,
}

impl Notes {
    pub(crate) fn add(&self, line: String) {
        lock(&self.lines).push(line);
    }

    pub(crate) fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.lines))
    }
}

impl Progress for Notes {
    fn begin(&self, total: u64, units: &'static str) {
        *lock(&self.step) = Step { done: 0, total, units };
    }

    fn advance(&self, units: u64) {
        lock(&self.step).done += units;
    }

    fn note(&self, message: Message) {
        self.add(message.to_string());
    }

    fn warn(&self, message: Message) {
        self.add(message.to_string());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Jobs {
    /// With its number.
    running: Mutex<Option<(i64, Arc<Notes>)>>,
    bell: Bell,
}

#[derive(Serialize)]
pub(crate) struct Running {
    doing: &'static str,
    /// Whether it waits for another lab's job.
    waiting: bool,
    step: Step,
}

/// What a lab has under way, or else why its last job failed.
pub(crate) fn state(app: &App, db: &Db<'_>) -> Result<(Option<Running>, Option<String>)> {
    let Some(job) = db.job()? else { return Ok((None, None)) };
    let doing = Work::of(&job)?.title();
    if let Some(cause) = job.failure {
        return Ok((None, Some(format!("{doing} failed: {cause}"))));
    }
    let step = app.jobs.notes_of(&job).map(|notes| lock(&notes.step).clone());
    let waiting = db.oldest_job()?.is_some_and(|first| first.id != job.id);
    Ok((Some(Running { doing, waiting, step: step.unwrap_or_default() }), None))
}

impl Jobs {
    fn notes_of(&self, job: &Job) -> Option<Arc<Notes>> {
        lock(&self.running).clone().filter(|(id, _)| *id == job.id).map(|(_, notes)| notes)
    }
}

pub(crate) fn add(lab: &OpenLab, work: &Work, author: &Author) -> Result<()> {
    lab.store.write(|db| {
        if let Some(other) = db.job()?.filter(|job| job.failure.is_none()) {
            return Err(refusal!(
                CONFLICT,
                "{} is under way; wait for it to end, or cancel it",
                Work::of(&other)?.title()
            ));
        }
        db.add_job(&serde_json::to_string(work)?, author)
    })?;
    lab.app.jobs.bell.ring();
    Ok(())
}

pub(crate) fn cancel(lab: &OpenLab, author: &Author) -> Result<()> {
    let job = lab.store.write(|db| {
        let job = db.job()?.filter(|job| job.failure.is_none());
        let job = job.ok_or_else(|| refusal!(CONFLICT, "nothing is under way in this lab"))?;
        db.log(author, None, &format!("cancelled {}", Work::of(&job)?.title().to_lowercase()))?;
        db.end_job(&job).map(|()| job)
    })?;
    lab.app
        .jobs
        .notes_of(&job)
        .into_iter()
        .for_each(|notes| notes.is_cancelled.store(true, Relaxed));
    Ok(())
}

/// The life of the thread that does them.
pub(crate) fn work(app: &App) -> ! {
    lanes::lower_priority(lanes::BACKGROUND_NICENESS);
    loop {
        let heard = app.jobs.bell.rings();
        match do_oldest(app) {
            Ok(true) => {}
            Ok(false) => app.jobs.bell.wait(heard, Duration::MAX),
            Err(_) => app.jobs.bell.wait(heard, PAUSE_AFTER_ERROR),
        }
    }
}

/// Says whether there was one.
fn do_oldest(app: &App) -> Result<bool> {
    if app.store.read(|db| db.oldest_job())?.is_none() {
        return Ok(false);
    }
    let notes = Arc::new(Notes::default());
    // In one transaction, so that whoever cancels it finds either no job or its notes.
    let begun = app.store.write(|db| {
        let Some(job) = db.oldest_job()? else { return Ok(None) };
        *lock(&app.jobs.running) = Some((job.id, Arc::clone(&notes)));
        db.note_start(&job).map(|()| Some(job))
    })?;
    let Some(job) = begun else { return Ok(false) };
    let carry_out = || match Work::of(&job)? {
        _ if job.starts >= MAX_STARTS => Err(refusal!(
            CONFLICT,
            "the server stopped {MAX_STARTS} times while it was under way; start it again"
        )),
        Work::Grading(plan) => results::grade(&*app.lab(job.lab)?, &job, plan, &notes),
        Work::Final => results::play_final(&*app.lab(job.lab)?, &job, &notes),
    };
    if let Err(error) =
        catch_unwind(AssertUnwindSafe(carry_out)).unwrap_or_else(|_| Err(Error::panicked()))
    {
        // Stopping the server also stops the compilers that the job has started.
        std::thread::sleep(crate::api::submissions::SIGNAL_DELAY);
        if app.uploads.is_stopping() {
            return Err(error);
        }
        app.store.write(|db| db.note_failure(&job, &error.message))?;
    }
    Ok(true)
}

//! The instructor's long jobs, one at a time. Each gives the class to the core's own use case.

mod aliases;
mod grading;
mod summary;
mod the_final;
mod upgrade;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

pub(crate) use aliases::{check_publishable, name_in_final};
pub(crate) use grading::start_grading;
use serde::Serialize;
use summary::{Final, Grading, Summary};
use tank_arena::lock;
use tank_core::import::export;
use tank_core::message::Message;
use tank_core::progress::Progress;
pub(crate) use the_final::start_final;
pub(crate) use upgrade::upgrade;

use crate::app::App;
use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::lanes;
use crate::store::Db;

pub(crate) const DOWNLOADS: [&str; 4] =
    ["grades.csv", "grades.json", "gradebook.csv", "extra-credit.csv"];
pub(crate) const FINAL_PAGE: &str = "final.html";
pub(crate) const FINAL_SUMMARY: &str = <Final as summary::Stored>::DOCUMENT;

/// What a use case says as it goes, and how far it is.
#[derive(Default)]
pub(crate) struct Notes {
    lines: Mutex<Vec<String>>,
    step: Mutex<Step>,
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
}

#[derive(Default)]
enum Job {
    #[default]
    None,
    Running(&'static str, Arc<Notes>),
    Failed(String),
}

#[derive(Default)]
pub(crate) struct Results(Mutex<Job>);

fn start(
    app: &Arc<App>,
    doing: &'static str,
    work: impl FnOnce(&Arc<App>, &Notes) -> Result<()> + Send + 'static,
) -> Result<()> {
    let mut job = lock(&app.results.0);
    if let Job::Running(other, _) = *job {
        return Err(refusal!(CONFLICT, "{other} is under way; wait for it to end"));
    }
    let (app, notes) = (Arc::clone(app), Arc::new(Notes::default()));
    let running = Job::Running(doing, Arc::clone(&notes));
    std::thread::Builder::new().spawn(move || {
        lanes::lower_priority(lanes::BACKGROUND_NICENESS);
        let ended =
            catch_unwind(AssertUnwindSafe(|| work(&app, &notes).map_err(|error| error.message)));
        *lock(&app.results.0) =
            match ended.unwrap_or_else(|_| Err("the server's log has the cause".into())) {
                Ok(()) => Job::None,
                Err(cause) => Job::Failed(format!("{doing} failed: {cause}")),
            };
    })?;
    *job = running;
    Ok(())
}

fn rows_with_work(app: &App) -> Result<Rows> {
    // An earlier release could store such a seed, and the results that it gave must still open.
    if app.lab.contest().seed.as_ref().is_some_and(tank_core::contest::seeds::is_printed) {
        return Err(refusal!(
            CONFLICT,
            "the lab's seed is from an example, so students know it; write a secret one in its contest file, and start the server again"
        ));
    }
    let rows = Some(app.store.read(Rows::read)?).filter(|rows| rows.bots().next().is_some());
    rows.ok_or_else(|| refusal!(CONFLICT, "no team has handed in a bot yet"))
}

pub(crate) fn last_grading(
    app: &App,
    db: &Db<'_>,
    rows: &Rows,
) -> Result<Option<Summary<Grading>>> {
    Summary::read(db, &rows.grading_fingerprint(app)?)
}

/// If the grades are current and have extra credit, it has their ranks.
pub(crate) fn export(app: &Arc<App>) -> Result<Vec<u8>> {
    let (grading, rows) = app.store.read(|db| {
        let rows = Rows::read(db)?;
        Ok((last_grading(app, db, &rows)?, rows))
    })?;
    let grades =
        grading.filter(|grading| !grading.stale).map_or(Vec::new(), |grading| grading.own.grades);
    let (mut class, _) = rows.class(app, &())?;
    if grades.iter().any(|row| row.extra_credit.is_some()) {
        class.ranks = Some(grades.iter().filter_map(|row| row.team.zip(row.rank)).collect());
    }
    Ok(export::write(&class)?)
}

#[derive(Serialize)]
pub(crate) struct Running {
    doing: &'static str,
    step: Step,
}

#[derive(Serialize)]
pub(crate) struct State {
    pub running: Option<Running>,
    failure: Option<String>,
    pub grading: Option<Summary<Grading>>,
    r#final: Option<Summary<Final>>,
    published: bool,
    has_gradebook: bool,
    has_overrides: bool,
}

pub(crate) fn state(app: &App) -> Result<State> {
    // Before the database, so that a job which is said to be over has its results there.
    let (running, failure) = match &*lock(&app.results.0) {
        Job::None => (None, None),
        Job::Running(doing, notes) => {
            (Some(Running { doing, step: lock(&notes.step).clone() }), None)
        }
        Job::Failed(cause) => (None, Some(cause.clone())),
    };
    app.store.read(|db| {
        let rows = Rows::read(db)?;
        Ok(State {
            running,
            failure,
            grading: last_grading(app, db, &rows)?,
            r#final: Summary::read(db, &rows.final_fingerprint(app)?)?,
            published: db.settings()?.is_published,
            has_gradebook: rows.gradebook.is_some(),
            has_overrides: rows.overrides.is_some(),
        })
    })
}

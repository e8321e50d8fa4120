//! The instructor's long jobs, one at a time. Each runs the core's own use case on the export, so
//! its result is that of the command line.

mod grading;
mod the_final;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub(crate) use grading::{are_grades_stale, start_grading};
use serde::Serialize;
use serde_json::{Value, json};
use tank_core::contest::Contest;
use tank_core::message::Message;
use tank_core::progress::Progress;
pub(crate) use the_final::start_final;

use crate::app::App;
use crate::error::{Result, refusal};
use crate::export::Export;
use crate::lanes::{self, lock};
use crate::store::Db;

const GRADEBOOK: &str = "gradebook";
const OVERRIDES: &str = "overrides";
pub(crate) const SHEETS: [&str; 2] = [GRADEBOOK, OVERRIDES];
pub(crate) const DOWNLOADS: [&str; 4] =
    ["grades.csv", "grades.json", "gradebook.csv", "extra-credit.csv"];
pub(crate) const FINAL_PAGE: &str = "final.html";
const GRADING_SUMMARY: &str = "grading-summary";
const FINAL_SUMMARY: &str = "final-summary";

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
    work: impl FnOnce(&App, &Notes) -> Result<()> + Send + 'static,
) -> Result<()> {
    let mut job = lock(&app.results.0);
    if let Job::Running(other, _) = *job {
        return Err(refusal!(CONFLICT, "{other} is under way; wait for it to end"));
    }
    let (app, notes) = (Arc::clone(app), Arc::new(Notes::default()));
    let running = Job::Running(doing, Arc::clone(&notes));
    std::thread::Builder::new().spawn(move || {
        lanes::give_way(lanes::CHECKS_NICENESS);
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

/// The export and the instructor's sheets, as files.
struct Inputs {
    scratch: tempfile::TempDir,
    export: Export,
    /// With the overrides.
    contest: Contest,
    gradebook: Option<PathBuf>,
    /// Of all that a grade depends on.
    fingerprint: String,
    finals_fingerprint: String,
}

impl Inputs {
    fn write(app: &App) -> Result<Self> {
        let (scratch, mut contest) = (app.folder.scratch()?, app.lab.contest().clone());
        let (sheets, fingerprint, finals_fingerprint, export) = app.store.read(|db| {
            let export = Export::of(db)?;
            let fingerprint = grading::fingerprint(app, db, &export)?;
            let sheets = [db.document(GRADEBOOK)?, db.document(OVERRIDES)?];
            Ok((sheets, fingerprint, the_final::fingerprint(app, db, &export)?, export))
        })?;
        if export.bots.is_empty() {
            return Err(refusal!(CONFLICT, "no team has handed in a bot yet"));
        }
        let write = |name: &str, bytes: &[u8]| {
            fs_err::write(scratch.path().join(name), bytes).map(|()| scratch.path().join(name))
        };
        write("export.zip", &export.zip(&app.folder)?)?;
        let [gradebook, overrides] =
            [0, 1].map(|at| sheets[at].as_ref().map(|bytes| write(SHEETS[at], bytes)).transpose());
        let gradebook = gradebook?;
        contest.overrides = overrides?;
        contest.teams = gradebook
            .as_ref()
            .map(|_| write(crate::export::TEAMS_FILE, &export.teams_file))
            .transpose()?;
        Ok(Inputs { scratch, export, contest, gradebook, fingerprint, finals_fingerprint })
    }

    fn entries(&self) -> PathBuf {
        self.scratch.path().join("export.zip")
    }

    /// The instructor knows these files without the folder that they were written to.
    fn plain(&self, text: &str) -> String {
        text.replace(&format!("{}{}", self.scratch.path().display(), std::path::MAIN_SEPARATOR), "")
    }

    fn told(&self, error: tank_core::error::Error) -> crate::Error {
        let error = crate::Error::from(error);
        crate::Error { message: self.plain(&error.message), ..error }
    }
}

fn summary(db: &Db<'_>, name: &str) -> Result<Value> {
    Ok(db
        .document(name)?
        .map(|json| serde_json::from_slice(&json))
        .transpose()?
        .unwrap_or_default())
}

/// The job that is running, and the last grading and final with whether each is out of date.
pub(crate) fn state(app: &App) -> Result<Value> {
    // Before the database, so that a job which is said to be over has its results there.
    let (running, failure) = match &*lock(&app.results.0) {
        Job::None => (None, None),
        Job::Running(doing, notes) => {
            (Some(json!({ "doing": doing, "step": lock(&notes.step).clone() })), None)
        }
        Job::Failed(cause) => (None, Some(cause.clone())),
    };
    app.store.read(|db| {
        let export = Export::of(db)?;
        let (mut grading, mut the_final) =
            (summary(db, GRADING_SUMMARY)?, summary(db, FINAL_SUMMARY)?);
        for (summary, now) in [
            (&mut grading, grading::fingerprint(app, db, &export)?),
            (&mut the_final, the_final::fingerprint(app, db, &export)?),
        ] {
            if summary.is_object() {
                summary["stale"] = json!(summary["fingerprint"] != now);
            }
        }
        let [gradebook, overrides] = SHEETS.map(|name| db.has_document(name));
        Ok(json!({
            "running": running,
            "failure": failure,
            "grading": grading,
            "final": the_final,
            "published": db.settings()?.is_published,
            "has_gradebook": gradebook?,
            "has_overrides": overrides?,
        }))
    })
}

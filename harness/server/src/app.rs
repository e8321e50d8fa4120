//! What every request and every worker shares.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tank_arena::{Sandbox, lock, sha256_hex};
use tank_core::bots::Format;
use tank_core::lab::Lab;
use tank_games::Language;

use crate::api::submissions::Questions;
use crate::bell::Bell;
use crate::error::{Result, refusal};
use crate::folder::Folder;
use crate::http::{Limits, Uploads};
use crate::jobs::{self, Jobs};
use crate::labs::OpenLab;
use crate::lanes::{self, Lane};
use crate::lti::{Lti, sender};
use crate::pages::Pages;
use crate::passwords::Passwords;
use crate::practice::Practices;
use crate::sessions::Sessions;
use crate::store::{FIRST_LAB, LabId, Store};
use crate::{Appeal, ServeRequest, host, ladder, tokens};

/// Runs, checks, practice grades and the ladder each have threads of their own, and as many.
const KINDS_OF_WORK: usize = 4;

pub(crate) struct App {
    pub folder: Folder,
    /// For the whole course.
    pub store: Store,
    labs: Mutex<BTreeMap<LabId, Arc<OpenLab>>>,
    /// Held while a lab is made, changed or removed.
    pub changing_labs: Mutex<()>,
    /// For single matches, which somebody is waiting to watch.
    pub runs: Lane,
    /// For checking uploads.
    pub checks: Lane,
    pub practices: Practices,
    pub jobs: Jobs,
    pub lti: Lti,
    /// For the workers that all ladders share.
    pub ladders_bell: Bell,
    pub limits: Limits,
    pub uploads: Uploads,
    pub questions: Questions,
    pub passwords: Passwords,
    pub sessions: Sessions,
    pub pages: Pages,
    /// Without a slash at its end.
    pub url: String,
    pub cookie_seed: String,
    /// What `instructor.token` holds.
    token: String,
    /// Its hash.
    pub instructor: String,
    /// The hash of what its owner's link holds.
    pub instructors_invitation: String,
    pub sandbox: Sandbox,
    /// The SHA-256 of each language's.
    pub runtimes: Vec<Option<String>>,
    pub appeal: Appeal,
}

impl App {
    /// Also gives the instructor's invitation, if their token is new.
    pub(crate) fn open(
        folder: Folder,
        url: String,
        request: ServeRequest,
    ) -> Result<(Arc<Self>, Option<String>)> {
        let ServeRequest { contest, editor, options, appeal, .. } = request;
        // More threads than cores, so that one team's long job leaves a thread for the next team.
        let threads = options.jobs + 1;
        let hash =
            |language| Some(sha256_hex(&options.runtimes.get(&language)?.read(language).ok()?));
        let runtimes = Language::ALL.map(hash).into();
        let open_first = || -> Result<(Lab, Sandbox)> {
            let contest = folder.start_with(contest)?;
            check_address_space(options.jobs, contest.rules.memory_mib)?;
            let sandbox = Sandbox::with_workers(options, KINDS_OF_WORK * threads)?;
            // Its other threads grade, and play the final.
            sandbox.on_each_thread(|| lanes::lower_priority(lanes::BACKGROUND_NICENESS));
            Ok((Lab::new(contest, &sandbox)?, sandbox))
        };
        let (first, sandbox) = open_first().inspect_err(|_| folder.forget_new_contest())?;
        let store = Store::open(&folder.database())?;
        let (token, is_new) = folder.token()?;
        let invitation = tokens::invitation_for(&token);
        let app = Arc::new(App {
            pages: Pages::new(editor)?,
            cookie_seed: store.read(|db| db.cookie_seed())?,
            instructor: tokens::hash(&token),
            instructors_invitation: tokens::hash(&invitation),
            labs: Mutex::default(),
            changing_labs: Mutex::default(),
            runs: Lane::new(threads),
            checks: Lane::new(threads),
            practices: Practices::new(threads),
            jobs: Jobs::default(),
            lti: Lti::new()?,
            ladders_bell: Bell::default(),
            uploads: Uploads::default(),
            questions: Questions::default(),
            passwords: Passwords::new(),
            sessions: Sessions::default(),
            limits: Limits::default(),
            folder,
            store,
            url,
            token,
            sandbox,
            runtimes,
            appeal,
        });
        app.add(OpenLab::new(&app, FIRST_LAB, first)?);
        for other in app.store.read(|db| db.labs())?.iter().filter(|lab| lab.id != FIRST_LAB) {
            app.open_lab(other.id)?;
        }
        app.store.write(|db| db.set_owners_token(&app.instructor))?;
        Ok((app, is_new.then_some(invitation)))
    }

    /// From its folder. Requests that are under way keep the lab as it was.
    pub(crate) fn open_lab(self: &Arc<Self>, id: LabId) -> Result<()> {
        let contest = self.folder.contest(id)?;
        check_address_space(self.sandbox.options().jobs, contest.rules.memory_mib)?;
        self.add(OpenLab::new(self, id, Lab::new(contest, &self.sandbox)?)?);
        Ok(())
    }

    fn add(&self, lab: OpenLab) {
        lock(&self.labs).insert(lab.id, Arc::new(lab));
    }

    pub(crate) fn forget_lab(&self, id: LabId) {
        lock(&self.labs).remove(&id);
    }

    pub(crate) fn lab(&self, id: LabId) -> Result<Arc<OpenLab>> {
        lock(&self.labs)
            .get(&id)
            .cloned()
            .ok_or_else(|| refusal!(NOT_FOUND, "that lab is not there just now; try again"))
    }

    /// Oldest first.
    pub(crate) fn labs(&self) -> Vec<Arc<OpenLab>> {
        lock(&self.labs).values().cloned().collect()
    }

    /// To be called after any change to the people of the course.
    pub(crate) fn note_change(&self) {
        self.labs().iter().for_each(|lab| lab.ladder.note_change());
    }

    /// A browser does not send what follows the `#`, so the token reaches no proxy's log.
    pub(crate) fn link(&self, token: &str) -> String {
        format!("{}/sign-in#{token}", self.url)
    }

    pub(crate) fn members_token(&self, salt: &str) -> String {
        tokens::link_for(&self.token, salt)
    }

    pub(crate) fn start_work(self: &Arc<Self>) -> Result<()> {
        for thread in 0..KINDS_OF_WORK * self.runs.threads {
            let app = Arc::clone(self);
            self.sandbox.start_worker(thread, move || app.work(thread));
        }
        let [keeper, of_jobs, of_scores] = [self; 3].map(Arc::clone);
        std::thread::Builder::new().spawn(move || ladder::keep(&keeper))?;
        std::thread::Builder::new().spawn(move || jobs::work(&of_jobs))?;
        std::thread::Builder::new().spawn(move || sender::work(&of_scores))?;
        Ok(())
    }

    /// Whether others on the network can read what people send to it.
    pub(crate) fn is_exposed(&self) -> bool {
        reqwest::Url::parse(&self.url).is_ok_and(|url| !crate::outgoing::is_private(&url))
    }

    fn work(&self, thread: usize) {
        if thread == 0
            && let Some(OpenLab { core, .. }) = self.labs().last().map(Arc::as_ref)
            && let Err(why) = core.load(Format::Script(core.language()), core.starter().into())
        {
            tracing::warn!("the workbench cannot run scripts: {why}");
        }
        match thread % KINDS_OF_WORK {
            0 => self.runs.serve(),
            1 => self.checks.serve(),
            2 => self.practices.serve(),
            _ => {
                lanes::lower_priority(lanes::BACKGROUND_NICENESS);
                ladder::play(self, thread / KINDS_OF_WORK)
            }
        }
    }
}

pub(crate) fn check_address_space(jobs: usize, memory_mib: u32) -> Result<()> {
    host::check_address_space(jobs + KINDS_OF_WORK * (jobs + 1), memory_mib)
}

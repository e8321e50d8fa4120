//! What every request and every worker shares.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tank_arena::{Bot, Sandbox, lock};
use tank_core::bots::Format;
use tank_core::lab::Lab;

use crate::api::submissions::Questions;
use crate::error::Result;
use crate::folder::Folder;
use crate::http::{Limits, Uploads};
use crate::ladder::{self, Ladder};
use crate::lanes::{self, Lane};
use crate::pages::Pages;
use crate::passwords::Passwords;
use crate::practice::Practices;
use crate::results::{self, Results};
use crate::sessions::Sessions;
use crate::store::{FileId, Store, StoredFile};
use crate::{Appeal, ServeRequest, host, tokens};

/// Runs, checks, practice grades and the ladder each have threads of their own, and as many.
const KINDS_OF_WORK: usize = 4;

pub(crate) struct App {
    pub folder: Folder,
    pub store: Store,
    pub lab: Lab,
    /// The bots that are loaded: those on the ladder, each once.
    pub bots: Mutex<HashMap<FileId, Bot>>,
    pub ladder: Ladder,
    /// For single matches, which somebody is waiting to watch.
    pub runs: Lane,
    /// For checking uploads.
    pub checks: Lane,
    pub practices: Practices,
    pub results: Results,
    pub limits: Limits,
    pub uploads: Uploads,
    pub questions: Questions,
    pub passwords: Passwords,
    pub sessions: Sessions,
    pub pages: Pages,
    /// Without a slash at its end.
    pub url: String,
    /// The hash of the instructor's token.
    pub instructor: String,
    /// The hash of what their link holds.
    pub instructors_invitation: String,
    pub sandbox: Sandbox,
    pub contest_fingerprint: String,
    pub appeal: Appeal,
}

impl App {
    /// Also gives the instructor's invitation, if their token is new.
    pub(crate) fn open(
        folder: Folder,
        url: String,
        request: ServeRequest,
    ) -> Result<(Self, Option<String>)> {
        let ServeRequest { contest, editor, options, appeal, .. } = request;
        // More threads than cores, so that one team's long job leaves a thread for the next team.
        let threads = options.jobs + 1;
        let (runs, checks, practices) =
            (Lane::new(threads), Lane::new(threads), Practices::new(threads));
        let workers = KINDS_OF_WORK * threads;
        let open_lab = || -> Result<(Lab, Sandbox)> {
            let contest = folder.contest(contest)?;
            host::check_address_space(options.jobs + workers, contest.rules.memory_mib)?;
            let sandbox = Sandbox::with_workers(options, workers)?;
            // Its other threads grade, and play the final.
            sandbox.on_each_thread(|| lanes::lower_priority(lanes::BACKGROUND_NICENESS));
            Ok((Lab::new(contest, &sandbox)?, sandbox))
        };
        let (lab, sandbox) = open_lab().inspect_err(|_| folder.forget_new_contest())?;
        let store = Store::open(&folder.database())?;
        store.write(|db| folder.check_contest(db, &lab))?;
        let ladder = Ladder::open(&folder, &store, &lab, sandbox.options())?;
        let (token, is_new) = folder.token()?;
        let invitation = tokens::invitation_for(&token);
        let app = App {
            pages: Pages::new(&lab, editor)?,
            instructor: tokens::hash(&token),
            contest_fingerprint: lab.contest().fingerprint(&folder.contest_file())?,
            instructors_invitation: tokens::hash(&invitation),
            uploads: Uploads::default(),
            questions: Questions::default(),
            passwords: Passwords::new(),
            sessions: Sessions::default(),
            bots: Mutex::default(),
            results: Results::default(),
            limits: Limits::default(),
            folder,
            store,
            lab,
            ladder,
            runs,
            checks,
            practices,
            url,
            sandbox,
            appeal,
        };
        app.store.write(|db| db.close_former_accounts(&app.instructor))?;
        results::upgrade(&app)?;
        Ok((app, is_new.then_some(invitation)))
    }

    /// A browser does not send what follows the `#`, so the token reaches no proxy's log.
    pub(crate) fn link(&self, token: &str) -> String {
        format!("{}/sign-in#{token}", self.url)
    }

    /// Two threads may load one file at once, since waiting for one of low priority would take longer.
    pub(crate) fn bot(&self, file: &StoredFile) -> Result<Bot> {
        if let Some(bot) = lock(&self.bots).get(&file.id) {
            return Ok(bot.clone());
        }
        let bot = self.lab.load(file.format, self.folder.read(file)?)?;
        Ok(lock(&self.bots).entry(file.id).or_insert(bot).clone())
    }

    pub(crate) fn start_work(self: &Arc<Self>) -> Result<()> {
        for thread in 0..KINDS_OF_WORK * self.runs.threads {
            let app = Arc::clone(self);
            self.sandbox.start_worker(thread, move || app.work(thread));
        }
        let keeper = Arc::clone(self);
        std::thread::Builder::new().spawn(move || ladder::keep(&keeper))?;
        Ok(())
    }

    fn work(&self, thread: usize) {
        if thread == 0
            && let Err(why) =
                self.lab.load(Format::Script(self.lab.language()), self.lab.starter().into())
        {
            tracing::warn!("the workbench cannot run scripts: {why}");
        }
        match thread % KINDS_OF_WORK {
            0 => self.runs.serve(self),
            1 => self.checks.serve(self),
            2 => self.practices.serve(&self.lab),
            _ => {
                lanes::lower_priority(lanes::BACKGROUND_NICENESS);
                ladder::play(self, thread / KINDS_OF_WORK)
            }
        }
    }
}

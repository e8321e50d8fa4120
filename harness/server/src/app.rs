//! What every request and every worker shares.

use std::sync::Arc;

use tank_arena::Options;
use tank_core::bots::Format;
use tank_core::contest::Contest;
use tank_core::lab::Lab;

use crate::bots::Bots;
use crate::error::Result;
use crate::folder::Folder;
use crate::http::Limits;
use crate::ladder::{self, Ladder};
use crate::lanes::{self, Lane};
use crate::pages::Pages;
use crate::results::Results;
use crate::store::Store;
use crate::tokens;

pub(crate) struct App {
    pub folder: Folder,
    pub store: Store,
    pub lab: Lab,
    pub bots: Bots,
    pub ladder: Ladder,
    /// For single matches, which somebody is waiting to watch.
    pub runs: Lane,
    /// For checking uploads, and for practice grades.
    pub checks: Lane,
    pub results: Results,
    pub limits: Limits,
    pub pages: Pages,
    /// Without a slash at its end.
    pub url: String,
    /// The hash of the instructor's token.
    pub instructor: String,
    pub options: Options,
}

impl App {
    /// Also gives the instructor's token, if it is new.
    pub(crate) fn open(
        folder: Folder,
        contest: Option<Contest>,
        url: String,
        editor: Option<Vec<u8>>,
        options: Options,
    ) -> Result<(Self, Option<String>)> {
        // More threads than cores, so that one team's long job leaves a thread for the next team.
        let (runs, checks) = (Lane::new(options.jobs + 1), Lane::new(options.jobs + 2));
        let threads = runs.threads + checks.threads + options.jobs;
        let open_lab = || -> Result<Lab> {
            let lab =
                Lab::new(folder.contest(contest)?, &Options { jobs: threads, ..options.clone() })?;
            lab.check_rubric()?;
            Ok(lab)
        };
        let lab = open_lab().inspect_err(|_| folder.forget_new_contest())?;
        let store = Store::open(&folder.database())?;
        let ladder = Ladder::open(&folder, &store, &lab, &options)?;
        let (token, is_new) = folder.token()?;
        let app = App {
            pages: Pages::new(&lab, editor)?,
            instructor: tokens::hash(&token),
            bots: Bots::default(),
            results: Results::default(),
            limits: Limits::default(),
            folder,
            store,
            lab,
            ladder,
            runs,
            checks,
            url,
            options,
        };
        Ok((app, is_new.then_some(token)))
    }

    /// A browser does not send what follows the `#`, so the token reaches no proxy's log.
    pub(crate) fn link(&self, token: &str) -> String {
        format!("{}/sign-in#{token}", self.url)
    }

    pub(crate) fn start_work(self: &Arc<Self>) -> Result<()> {
        let (app, keeper) = (Arc::clone(self), Arc::clone(self));
        std::thread::Builder::new()
            .spawn(move || app.lab.occupy_threads(|thread| app.work(thread)))?;
        std::thread::Builder::new().spawn(move || ladder::keep(&keeper))?;
        Ok(())
    }

    fn work(&self, thread: usize) {
        if thread == 0
            && let Err(why) = self.lab.load(Format::Python, self.lab.starter().into())
        {
            tracing::warn!("the workbench cannot run scripts: {why}");
        }
        if thread < self.runs.threads {
            self.runs.serve(self)
        } else if thread < self.runs.threads + self.checks.threads {
            lanes::give_way(lanes::CHECKS_NICENESS);
            self.checks.serve(self)
        } else {
            lanes::give_way(lanes::LADDER_NICENESS);
            ladder::play(self)
        }
    }
}

//! One lab of the course, as it is held in memory. A change to its contest makes a new one.

pub(crate) mod effects;
mod staging;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
pub(crate) use staging::{SHIPPED, Staged, Tried, pack};
use tank_arena::{Bot, lock};
use tank_core::lab::Lab;
use tank_games::Replay;

use crate::app::App;
use crate::error::Result;
use crate::ladder::Ladder;
use crate::store::{FIRST_LAB, FileId, LabId, Settings, Store, StoredFile, TeamId};
use crate::{folder, pages, results};

/// The instructor's own text for the students.
pub(crate) const HANDOUT: &str = "handout";

pub(crate) struct OpenLab {
    pub app: Arc<App>,
    pub id: LabId,
    pub store: Store,
    pub core: Lab,
    /// Those that are loaded, each once.
    pub bots: Mutex<HashMap<FileId, Bot>>,
    pub ladder: Ladder,
    pub contest_fingerprint: String,
    /// Of only the part that the final depends on.
    pub ranks_fingerprint: String,
    /// What every page knows of its contest.
    pub about: minijinja::Value,
}

/// The start of a lab's addresses. That of the first is empty.
pub(crate) fn base_of(lab: &Settings) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    if lab.id == FIRST_LAB {
        String::new()
    } else {
        format!("/labs/{}", utf8_percent_encode(&lab.name, ESCAPED))
    }
}

impl OpenLab {
    pub(crate) fn new(app: &Arc<App>, id: LabId, core: Lab) -> Result<Self> {
        let (store, path, contest) =
            (app.store.of_lab(id), app.folder.contest_file(id), core.contest());
        store.write(|db| {
            folder::check_contest(db, contest, &path.display().to_string())?;
            let game = Some(core.game().name().into());
            (db.settings()?.game != game)
                .then(|| db.change_settings(|own| own.game = game))
                .transpose()
        })?;
        let lab = OpenLab {
            ladder: Ladder::open(app, &store, &core)?,
            contest_fingerprint: contest.fingerprint(&path)?,
            ranks_fingerprint: contest.fingerprint_of_ranks(&path)?,
            about: pages::about(&core),
            app: Arc::clone(app),
            bots: Mutex::default(),
            id,
            store,
            core,
        };
        results::upgrade(&lab)?;
        Ok(lab)
    }

    /// To be called after any change to its teams or versions. The lab may have been opened anew since.
    pub(crate) fn note_change(&self) {
        self.app.lab(self.id).into_iter().for_each(|lab| lab.ladder.note_change());
    }

    /// Two threads may load one file at once, since waiting for one of low priority would take longer.
    pub(crate) fn bot(&self, file: &StoredFile) -> Result<Bot> {
        if let Some(bot) = lock(&self.bots).get(&file.id) {
            return Ok(bot.clone());
        }
        let bot = self.core.load(file.format, self.app.folder.read(file)?)?;
        Ok(lock(&self.bots).entry(file.id).or_insert(bot).clone())
    }

    /// Waits for a turn of the team that `asks`, and has `play` make a match of a stored file.
    pub(crate) fn play_file(
        self: &Arc<Self>,
        asks: TeamId,
        file: Arc<StoredFile>,
        play: impl FnOnce(&OpenLab, &Bot) -> Result<Replay> + Send + 'static,
    ) -> Result<Replay> {
        let lab = Arc::clone(self);
        self.app.runs.run(asks, move || play(&lab, &lab.bot(&file)?))
    }
}

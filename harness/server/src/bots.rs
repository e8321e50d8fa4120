//! The bots that are loaded: those on the ladder, each once.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use tank_arena::Bot;

use crate::app::App;
use crate::error::Result;
use crate::store::{FileId, StoredFile};
use tank_arena::lock;

#[derive(Default)]
pub(crate) struct Bots(Mutex<HashMap<FileId, Bot>>);

impl Bots {
    /// Two threads may load one file at once, since waiting for one of low priority would take longer.
    pub(crate) fn get(&self, app: &App, file: &Arc<StoredFile>) -> Result<Bot> {
        if let Some(bot) = lock(&self.0).get(&file.id) {
            return Ok(bot.clone());
        }
        let bot = app.lab.load(file.format, app.folder.read(file)?)?;
        Ok(self.keep(file.id, bot))
    }

    pub(crate) fn keep(&self, file: FileId, bot: Bot) -> Bot {
        lock(&self.0).entry(file).or_insert(bot).clone()
    }

    pub(crate) fn keep_only(&self, files: &HashSet<FileId>) {
        lock(&self.0).retain(|file, _| files.contains(file));
    }
}

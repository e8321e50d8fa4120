//! The results of earlier gradings, so that the next plays only what has changed.

use std::collections::HashSet;
use std::sync::Mutex;

use tank_arena::lock;
use tank_core::grade::KeptResults;

use crate::error::Result;
use crate::store::{Db, Store};

const START: &str = "played/";

pub(super) struct Kept<'a> {
    store: &'a Store,
    used: Mutex<HashSet<String>>,
}

impl<'a> Kept<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        Kept { store, used: Mutex::default() }
    }

    pub(super) fn remove_unused(&self, db: &Db<'_>) -> Result<()> {
        db.remove_documents(START, |key| lock(&self.used).contains(key))
    }
}

/// After a failure of the database, the matches are only played again.
impl KeptResults for Kept<'_> {
    fn get(&self, key: &str) -> Option<String> {
        lock(&self.used).insert(key.into());
        String::from_utf8(self.store.read(|db| db.document(&format!("{START}{key}"))).ok()??).ok()
    }

    fn put(&self, key: &str, text: &str) {
        let _ =
            self.store.write(|db| db.set_document(&format!("{START}{key}"), Some(text.as_bytes())));
    }
}

//! The scripts that a bot may import: its own author's, and no others.

use std::cell::RefCell;
use std::collections::HashMap;

use super::location::Location;
use super::search::MAX_READ_BYTES;
use crate::bots::Rejection;
use crate::languages::Folder;

/// By their paths as their author has them.
pub(super) type Neighbours<'a> = HashMap<String, &'a Location>;

/// As one main file sees them.
pub(super) struct Around<'a> {
    pub neighbours: &'a Neighbours<'a>,
    pub main: &'a str,
    /// That of the main file, with its slash.
    pub folder: &'a str,
    /// Why a file could not be read. The bot may need it, so it must not be judged without it.
    pub failure: RefCell<Option<Rejection>>,
}

impl Around<'_> {
    /// `None` if it goes up too far.
    pub(super) fn whole_path(&self, mut path: &str) -> Option<String> {
        let mut folder = self.folder;
        while let Some(rest) = path.strip_prefix("../") {
            folder = &folder[..folder.strip_suffix('/')?.rfind('/').map_or(0, |at| at + 1)];
            path = rest;
        }
        Some(format!("{folder}{path}"))
    }

    pub(super) fn find(&self, path: &str) -> Option<&Location> {
        self.neighbours.get(&self.whole_path(path).filter(|own| own != self.main)?).copied()
    }
}

impl Folder for Around<'_> {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.find(path)?.read(MAX_READ_BYTES).map_err(|why| self.failure.replace(Some(why))).ok()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = self.whole_path(folder) else { return Vec::new() };
        let inside = self.neighbours.keys().filter_map(|path| path.strip_prefix(&folder));
        inside.filter(|name| !name.contains('/')).map(Into::into).collect()
    }
}

//! What a course system wrote into the path of a submitted file.

use jiff::civil::DateTime;

use super::system::System;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Upload {
    pub system: System,
    /// A student's or a group's.
    pub name: String,
    /// In Moodle, a participant's or a group's.
    pub id: Option<String>,
    pub late: bool,
    /// Rises with the time of upload; 0 where the name does not tell.
    pub time: u64,
    /// The student's own name for the file.
    pub file: String,
}

impl Upload {
    pub(super) fn new(system: System, name: &str, id: Option<&str>, file: &str) -> Self {
        let (name, id, file) = (name.into(), id.map(Into::into), file.into());
        Upload { system, name, id, late: false, time: 0, file }
    }

    pub(crate) fn entry_name(&self) -> String {
        self.id.as_ref().map_or_else(|| self.name.clone(), |id| format!("{}_{id}", self.name))
    }
}

/// Each part of a path, with all that follows its start.
pub(super) fn from_each_part(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

/// A number that rises with the time, if the text is in one of these formats.
pub(super) fn time(text: &str, formats: &[&str]) -> Option<u64> {
    let time = formats.iter().find_map(|format| DateTime::strptime(format, text).ok())?;
    time.duration_since(DateTime::MIN).as_secs().try_into().ok()
}

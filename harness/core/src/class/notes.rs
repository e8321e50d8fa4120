//! What the instructor is told of an entry, besides its grade.

use serde::Serialize;

use crate::text::{counted, first_few};

#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct Note {
    pub text: String,
    pub(crate) routine: Option<Routine>,
}

/// What is true of many entries in a class, and calls for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Routine {
    NoTeam,
    SeveralFiles,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Note { text, routine: None }
    }
}

impl From<Note> for String {
    fn from(note: Note) -> Self {
        note.text
    }
}

impl Note {
    /// A line for each note and its entry's name, but only one for each routine kind.
    pub fn lines<'a>(notes: impl Iterator<Item = (&'a str, &'a Note)> + Clone) -> Vec<String> {
        let of_kind = |kind| notes.clone().filter(move |(_, note)| note.routine == kind);
        let routine = [
            (Routine::NoTeam, "in no team, so entered alone"),
            (Routine::SeveralFiles, "with several files, of which the rule picks one"),
        ];
        let summaries = routine.into_iter().filter_map(|(kind, words)| {
            let names = Vec::from_iter(of_kind(Some(kind)).map(|(name, _)| name));
            let count = counted(names.len(), "entry", "entries");
            (!names.is_empty()).then(|| format!("{count} {words}: {}", first_few(&names)))
        });
        of_kind(None)
            .map(|(name, note)| format!("{name}: {}", note.text))
            .chain(summaries)
            .collect()
    }
}

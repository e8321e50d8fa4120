//! An entry while it is still being worked out whose it is.

use std::mem::take;

use super::lms::Upload;
use super::search::Candidate;
use crate::class::{Attempt, Entry, Note};
use crate::languages::Role;

#[derive(Default)]
pub(super) struct Submission {
    pub name: String,
    /// What a course system named its first file, and what else its files' names could mean.
    pub upload: Option<Upload>,
    pub other_readings: Vec<Upload>,
    /// Outside a course system, the path of its first file without the extension.
    pub stem: String,
    /// Who it is named for: a student, a group or a team.
    pub word: String,
    /// Whom it credits, by their numbers in the class's directory.
    pub people: Vec<usize>,
    /// For a team: the names of the submissions that it is made of.
    pub parts: Option<Vec<String>>,
    pub batches: Vec<Batch>,
    /// Those of its people whose rows in a gradebook are about its files.
    pub uploaders: Vec<usize>,
    /// Those of its people who had more time than the others.
    pub extended: Vec<usize>,
    pub doubt: Option<String>,
    pub notes: Vec<Note>,
}

/// What becomes an attempt.
pub(super) struct Batch {
    pub order: Option<u64>,
    pub late: bool,
    pub candidates: Vec<Candidate>,
}

impl Submission {
    pub(super) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.batches.iter().flat_map(|batch| &batch.candidates)
    }

    /// Joins those that have the same key. Each keeps the name of its likeliest bot.
    pub(super) fn merge_by<K: Ord>(
        mut all: Vec<Self>,
        key: impl Fn(&Self) -> Option<K>,
    ) -> Vec<Self> {
        let claim =
            |Candidate { file, role, is_script }: &Candidate| (!file.is_named, *is_script, *role);
        all.sort_by_cached_key(|one| {
            (key(one), one.upload.is_none(), one.candidates().map(claim).min())
        });
        all.dedup_by(|other, kept| {
            let is_same = key(kept).is_some() && key(kept) == key(other);
            for batch in if is_same { take(&mut other.batches) } else { Vec::new() } {
                let is_level =
                    |own: &&mut Batch| (own.order, own.late) == (batch.order, batch.late);
                match kept.batches.iter_mut().find(is_level) {
                    Some(own) => own.candidates.extend(batch.candidates),
                    None => kept.batches.push(batch),
                }
            }
            is_same
        });
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    }

    /// Helpers and tests are left out, unless there is nothing else. They would play, and do nothing.
    pub(super) fn into_entry(self, id: usize) -> Entry {
        let is_helper =
            |one: &Candidate| one.role == Role::Helper && one.file.may_be_bot && !one.file.is_named;
        let has_more = self.candidates().any(|one| one.role != Role::Helper);
        let has_sure_bot = self.candidates().any(|one| one.role == Role::Bot);
        let attempt = |Batch { mut order, late, mut candidates }: Batch| {
            // A script that may be only a tool must not displace an earlier bot, so both are tried.
            let may_be_tool = |one: &Candidate| one.role == Role::Program && !one.file.is_named;
            candidates.retain(|one| !(has_more && is_helper(one)));
            if has_sure_bot && candidates.iter().all(may_be_tool) {
                order = None;
            }
            candidates.sort_by_key(|one| {
                (one.role, one.is_script, one.file.own_name.matches('/').count())
            });
            Attempt { order, late, files: candidates.into_iter().map(|one| one.file).collect() }
        };
        Entry {
            id: id as i64,
            name: self.name,
            members: self.people.into_iter().map(|person| person as i64).collect(),
            is_team: self.parts.is_some(),
            is_loose: self.parts.is_none() && self.upload.is_none(),
            parts: self.parts.unwrap_or_default(),
            attempts: self.batches.into_iter().map(attempt).collect(),
            extended: self.extended.into_iter().map(|person| person as i64).collect(),
            doubt: self.doubt,
            notes: self.notes,
            ..Entry::default()
        }
    }
}

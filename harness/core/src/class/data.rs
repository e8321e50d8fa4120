//! A class as plain data.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Note;
use crate::bots::{BotFile, Rejection};
use crate::contest::Contest;
use crate::error::{Result, bail, ensure};

/// It means something only within one class.
pub type PersonId = i64;
pub type EntryId = i64;

#[derive(Clone, Default)]
pub struct Class {
    /// What messages call it, such as the path that it was read from.
    pub name: String,
    /// In order of id.
    pub people: Vec<Person>,
    /// In byte order of name.
    pub entries: Vec<Entry>,
    /// The ranks that extra credit was given by, if it comes with those.
    pub ranks: Option<BTreeMap<EntryId, usize>>,
    /// Whether it is a server's export, whose rules are in its lab's contest file.
    pub is_export: bool,
    /// For an export, the SHA-256 of its lab's seed, which tells that lab's contest file from another's.
    pub seed_sha256: Option<String>,
    /// Why it is not known who was late, and what to do about that.
    pub doubt_of_lateness: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    pub name: String,
    /// The course system's own id for them.
    pub course_id: Option<String>,
    /// Their logins, addresses and other ids.
    pub aliases: Vec<String>,
    /// Whether the gradebook or the roster lists them. The others only handed something in.
    pub is_enrolled: bool,
}

/// One student's or one team's work.
#[derive(Clone, Default)]
pub struct Entry {
    pub id: EntryId,
    /// No two are the same, since a stored run knows a bot by this.
    pub name: String,
    /// Nobody is a member of two entries.
    pub members: Vec<PersonId>,
    pub is_team: bool,
    /// Whether it is only a file in a folder, which may hold bots for other games too.
    pub is_loose: bool,
    /// The names that a team's files would have as entries without the team.
    pub parts: Vec<String>,
    pub attempts: Vec<Attempt>,
    /// The members who had more time than the others, so that no attempt is late for them.
    pub extended: Vec<PersonId>,
    /// How many days its late work is late, counting a part of one. Only a server knows that.
    pub days_late: Option<u32>,
    /// Why its work earns nothing until the instructor decides.
    pub doubt: Option<String>,
    pub decision: Decision,
    pub notes: Vec<Note>,
}

/// What one person handed in at one time.
#[derive(Clone, Default)]
pub struct Attempt {
    /// It rises with the time, if that is known.
    pub order: Option<u64>,
    pub late: bool,
    pub files: Vec<File>,
}

/// It is read only when it is needed, so a class never has to fit in memory.
#[derive(Clone)]
pub struct File {
    /// What the instructor knows it by.
    pub name: String,
    /// The part of that which the student chose.
    pub own_name: String,
    /// If not, it stands for an attempt without a bot, and reading it says what there was instead.
    pub may_be_bot: bool,
    /// Whether a `bot.toml` names it.
    pub is_named: bool,
    pub size_bytes: u64,
    pub read: Arc<dyn Fn() -> Result<BotFile, Rejection> + Send + Sync>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Decision {
    /// The one file that counts.
    #[serde(skip)]
    pub file: Option<Attempt>,
    pub points: Option<SetPoints>,
    /// For single members of a team.
    pub member_points: BTreeMap<PersonId, SetPoints>,
    /// The reason for which its lateness does not count.
    pub excuse: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetPoints {
    /// The entry's or the member's.
    pub name: String,
    pub points: f64,
    pub reason: String,
}

impl Class {
    /// Puts them in order, and checks that each is known in only one way.
    pub fn new(name: String, mut people: Vec<Person>, mut entries: Vec<Entry>) -> Result<Self> {
        people.sort_by_key(|person| person.id);
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let class = Class { name, people, entries, ..Class::default() };
        let (mut ids, mut placed) = (HashSet::new(), HashSet::new());
        let mut members = class.entries.iter().flat_map(|entry| &entry.members);
        ensure!(
            class.people.is_sorted_by(|a, b| a.id < b.id)
                && class.entries.is_sorted_by(|a, b| a.name < b.name)
                && class.entries.iter().all(|entry| ids.insert(entry.id))
                && members.all(|&id| class.place_of(id).is_some() && placed.insert(id)),
            "{} lists a person or an entry twice, or a member who is not among its people; export it again",
            class.name
        );
        Ok(class)
    }

    pub fn disqualified(&self, contest: &Contest) -> Result<HashSet<&str>> {
        contest.disqualified_among(
            self.entries.iter().map(|entry| (entry.name.as_str(), entry.is_team)),
        )
    }

    /// For a command whose results depend on lateness.
    pub(crate) fn check_lateness_is_known(&self) -> Result<()> {
        let Some(doubt) = &self.doubt_of_lateness else { return Ok(()) };
        bail!(
            "the contest has a [late] table, and {doubt}, or take that table out and set those students' points in the overrides"
        )
    }

    /// For a penalty by the day.
    pub(crate) fn check_days_are_known(&self) -> Result<()> {
        let is_unknown = |entry: &&Entry| {
            let is_decided = entry.decision.points.is_some() || entry.decision.excuse.is_some();
            entry.days_late.is_none() && !is_decided && entry.attempts.iter().any(|own| own.late)
        };
        let Some(Entry { name, .. }) = self.entries.iter().find(is_unknown) else { return Ok(()) };
        bail!(
            "the contest has percent_per_day, and only a server knows how many days late {name} was; use penalty_percent instead, or set the points in the overrides"
        )
    }

    /// Drops the entries that have no work and no points. Their people stay.
    pub fn drop_idle_entries(&mut self) {
        self.entries.retain(Entry::counts);
    }

    fn place_of(&self, id: PersonId) -> Option<usize> {
        self.people.binary_search_by_key(&id, |person| person.id).ok()
    }

    pub fn person(&self, id: PersonId) -> &Person {
        &self.people[self.place_of(id).expect("each member is one of the people")]
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.course_id {
            Some(id) if *id != self.name => write!(f, "{} ({id})", self.name),
            _ => f.write_str(&self.name),
        }
    }
}

impl Person {
    pub fn address(&self) -> Option<&str> {
        self.course_id
            .iter()
            .chain(&self.aliases)
            .map(String::as_str)
            .find(|word| word.contains('@'))
    }
}

impl Entry {
    /// A bot that was named alone.
    pub fn of_bot(name: &str, bot: BotFile) -> Self {
        let file = File::of_bot(format!("{name}.{}", bot.format.extension()), bot);
        Entry {
            name: name.into(),
            attempts: vec![Attempt::of(file, false)],
            is_loose: true,
            ..Entry::default()
        }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &File> {
        self.decision.file.iter().chain(&self.attempts).flat_map(|attempt| &attempt.files)
    }

    pub(crate) fn is_handed_in(&self) -> bool {
        self.files().next().is_some()
    }

    /// Whether it gives anybody a grade.
    pub(crate) fn counts(&self) -> bool {
        self.is_handed_in() || self.decision.sets_points()
    }

    /// In a team that handed nothing in, one member's override grades no other.
    pub(crate) fn counts_for(&self, person: PersonId) -> bool {
        let Decision { points, member_points, .. } = &self.decision;
        self.is_handed_in() || points.is_some() || member_points.contains_key(&person)
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.is_team || self.members.len() > 1
    }
}

impl Attempt {
    pub fn of(file: File, late: bool) -> Self {
        Attempt { order: None, late, files: vec![file] }
    }
}

impl File {
    pub fn new(
        name: String,
        size_bytes: u64,
        read: impl Fn() -> Result<BotFile, Rejection> + Send + Sync + 'static,
    ) -> Self {
        let (own_name, read) = (name.clone(), Arc::new(read));
        File { name, own_name, may_be_bot: true, is_named: false, size_bytes, read }
    }

    pub fn of_bot(name: String, bot: BotFile) -> Self {
        File::new(name, bot.bytes.len() as u64, move || Ok(bot.clone()))
    }

    pub(crate) fn rejected(name: String, rejection: Rejection) -> Self {
        File::new(name, 0, move || Err(rejection.clone()))
    }
}

impl Decision {
    pub(crate) fn sets_points(&self) -> bool {
        self.points.is_some() || !self.member_points.is_empty()
    }
}

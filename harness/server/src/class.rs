//! The class as the rows have it, and the fingerprints that say whether a result is still current.

use std::sync::Arc;

use tank_arena::sha256_hex;
use tank_core::bots::{BotFile, Rejection};
use tank_core::class::{Attempt, Class, Entry, File, SetPoints};
use tank_core::import::lms::Gradebook;
use tank_core::import::{self, export};
use tank_core::progress::Progress;
use tank_core::sheet::SheetFile;

use crate::error::Result;
use crate::labs::OpenLab;
use crate::store::{Db, Decision, Member, Team, TeamId, Version};

pub(crate) const GRADEBOOK: &str = "gradebook";
pub(crate) const OVERRIDES: &str = "overrides";

/// All that a grade depends on, besides the contest, at one moment.
pub(crate) struct Rows {
    /// Those that have members, each with the version that counts.
    pub teams: Vec<(Team, Vec<Member>, Option<Version>)>,
    pub gradebook: Option<Vec<u8>>,
    /// A sheet that an earlier release stored whole.
    pub overrides: Option<Vec<u8>>,
    /// Oldest first, and without those that are only comments.
    pub decisions: Vec<Decision>,
}

impl Rows {
    pub(crate) fn read(db: &Db<'_>) -> Result<Self> {
        let (mut members, mut counting) = (db.students_by_team()?, db.all_counting()?);
        let with_rows = |team: Team| {
            let (members, version) =
                (members.remove(&team.id).unwrap_or_default(), counting.remove(&team.id));
            (team, members, version)
        };
        let mut decisions = db.decisions()?;
        decisions.retain(Decision::changes_grade);
        let teams = db.active_teams()?.into_iter().map(with_rows).collect();
        Ok(Rows {
            teams,
            gradebook: db.document(GRADEBOOK)?,
            overrides: db.document(OVERRIDES)?,
            decisions,
        })
    }

    pub(crate) fn bots(&self) -> impl Iterator<Item = (&Team, &[Member], &Version)> {
        self.teams
            .iter()
            .filter_map(|(team, members, version)| Some((team, &members[..], version.as_ref()?)))
    }

    /// With the instructor's decisions. A person's id is their member's, and an entry's is its team's.
    pub(crate) fn class(
        &self,
        lab: &OpenLab,
        progress: &dyn Progress,
    ) -> Result<(Class, Option<Gradebook>)> {
        let stems = export::file_stems(self.teams.iter().map(|(team, ..)| team.name.as_str()));
        let entry =
            |((team, members, version), stem): (&(Team, Vec<Member>, Option<Version>), String)| {
                Entry {
                    id: team.id,
                    name: team.name.clone(),
                    members: members.iter().map(|member| member.id).collect(),
                    days_late: version.as_ref().map(|own| own.days_late).filter(|&days| days > 0),
                    is_team: !matches!(&members[..], [only] if only.key == team.name),
                    attempts: Vec::from_iter(
                        version.as_ref().map(|version| attempt(lab, &stem, version)),
                    ),
                    ..Entry::default()
                }
            };
        let people = self.teams.iter().flat_map(|(_, members, _)| members).map(Member::person);
        let entries = self.teams.iter().zip(stems).map(entry).collect();
        let mut class = Class::new("the class".into(), people.collect(), entries)?;
        let uploaded = |bytes: &Vec<u8>| SheetFile::uploaded("that was uploaded", bytes.clone());
        let book =
            self.gradebook.as_ref().map(|bytes| Gradebook::read(&uploaded(bytes))).transpose()?;
        book.iter().for_each(|book| import::enrol(&mut class, book, progress));
        if let Some(bytes) = &self.overrides {
            import::decide(&mut class, &uploaded(bytes), progress)?;
        }
        self.decisions.iter().for_each(|decision| self.apply(decision, &mut class));
        class.entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok((class, book))
    }

    fn apply(&self, decision: &Decision, class: &mut Class) {
        let (reason, version) =
            (&decision.reason, decision.team.and_then(|team| self.counting(team)));
        if let Some(entry) =
            class.entries.iter_mut().find(|entry| version.is_some_and(|own| own.team == entry.id))
        {
            entry.decision.excuse =
                decision.is_excused.then(|| reason.clone()).or(entry.decision.excuse.take());
            if let Some(number) =
                decision.version.filter(|&number| version.is_some_and(|own| own.number == number))
            {
                entry.decision.file = entry.attempts.first().cloned();
                entry
                    .notes
                    .push(format!("version {number} counts, by a decision: {reason}").into());
            }
        }
        let Some(points) = decision.points else { return };
        let set = |name: String| SetPoints { name, points, reason: reason.clone() };
        let Some(key) = &decision.key else {
            let is_team = |entry: &&mut Entry| {
                Some(entry.id) == decision.team
                    && self.teams.iter().any(|(team, ..)| team.id == entry.id)
            };
            if let Some(entry) = class.entries.iter_mut().find(is_team) {
                entry.decision.points = Some(set(entry.name.clone()));
            }
            return;
        };
        let mut members = self.teams.iter().flat_map(|(_, members, _)| members);
        let member = members.find(|member| decision.is_about(member)).map(|member| member.id);
        let listed = || {
            class
                .people
                .iter()
                .find(|person| person.course_id.as_ref() == Some(key))
                .map(|person| person.id)
        };
        let Some(person) = member.or_else(listed) else { return };
        let name = class.person(person).to_string();
        let at =
            class.entries.iter().position(|entry| entry.members.contains(&person)).unwrap_or_else(
                || {
                    let id = class.entries.iter().map(|entry| entry.id + 1).max().unwrap_or(0);
                    class.entries.push(Entry {
                        id,
                        name: name.clone(),
                        members: vec![person],
                        ..Entry::default()
                    });
                    class.entries.len() - 1
                },
            );
        match &mut class.entries[at] {
            entry if entry.members.len() > 1 => {
                _ = entry.decision.member_points.insert(person, set(name))
            }
            entry => entry.decision.points = Some(set(entry.name.clone())),
        }
    }

    pub(crate) fn counting(&self, team: TeamId) -> Option<&Version> {
        self.teams.iter().find(|(own, ..)| own.id == team)?.2.as_ref()
    }

    /// Whether its lateness lets it into a final.
    pub(crate) fn may_be_ranked(&self, lab: &OpenLab, version: &Version) -> bool {
        let is_excused =
            || self.decisions.iter().any(|own| own.is_excused && own.team == Some(version.team));
        lab.core.contest().late.ranked || !version.late || is_excused()
    }

    /// Stored results are compared with this and the next, so what they hash may change only with
    /// a step in `results::upgrade`.
    pub(crate) fn grading_fingerprint(&self, lab: &OpenLab) -> Result<String> {
        // Only an override can make a team without work matter.
        let teams = self.teams.iter().filter(|(.., version)| {
            version.is_some() || self.overrides.is_some() || !self.decisions.is_empty()
        });
        let person = |member: &Member| {
            let person = member.person();
            (person.id, person.name, person.course_id, person.aliases)
        };
        let people = teams.map(|(team, members, _)| {
            (team.id, &team.name, Vec::from_iter(members.iter().map(person)))
        });
        let sheets =
            [&self.gradebook, &self.overrides].map(|sheet| sheet.as_deref().map(sha256_hex));
        let mut parts =
            serde_json::to_vec(&(self.final_fingerprint(lab)?, Vec::from_iter(people), sheets))?;
        // Neither adds anything while there is none, so grades from before them stay current.
        parts.extend(self.decisions.iter().flat_map(|decision| decision.id.to_le_bytes()));
        let days = self.bots().filter(|_| lab.core.contest().late.counts_days());
        parts.extend(days.flat_map(|(.., version)| version.days_late.to_le_bytes()));
        Ok(sha256_hex(&parts))
    }

    /// Of all the work that a final would be played with. An override matters to the ranks only where it can let a late team in.
    pub(crate) fn final_fingerprint(&self, lab: &OpenLab) -> Result<String> {
        let bots = Vec::from_iter(
            self.bots().map(|(team, _, version)| (&team.name, &version.file.sha256, version.late)),
        );
        let overrides =
            self.overrides.as_deref().filter(|_| !lab.core.contest().late.ranked).map(sha256_hex);
        Ok(sha256_hex(&serde_json::to_vec(&(&lab.contest_fingerprint, bots, overrides))?))
    }
}

fn attempt(lab: &OpenLab, stem: &str, version: &Version) -> Attempt {
    let (app, file) = (Arc::clone(&lab.app), Arc::clone(&version.file));
    let name = format!("{stem}.{}", file.format.extension());
    let read = move || match app.folder.read(&file) {
        Ok(bytes) => Ok(BotFile { format: file.format, bytes }),
        Err(error) => Err(Rejection::NotGraded(error.message)),
    };
    Attempt::of(File::new(name, version.size_bytes.into(), read), version.late)
}

//! The class as the rows have it, and the fingerprints that say whether a result is still current.

use std::sync::Arc;

use tank_arena::sha256_hex;
use tank_core::bots::{BotFile, Rejection};
use tank_core::class::{Attempt, Class, Entry, File};
use tank_core::import::lms::Gradebook;
use tank_core::import::{self, export};
use tank_core::progress::Progress;
use tank_core::sheet::SheetFile;

use crate::app::App;
use crate::error::Result;
use crate::store::{Db, Member, Team, Version};

pub(crate) const GRADEBOOK: &str = "gradebook";
pub(crate) const OVERRIDES: &str = "overrides";

/// All that a grade depends on, besides the contest, at one moment.
pub(crate) struct Rows {
    /// Those that have members, each with the version that counts.
    pub teams: Vec<(Team, Vec<Member>, Option<Version>)>,
    pub gradebook: Option<Vec<u8>>,
    pub overrides: Option<Vec<u8>>,
}

impl Rows {
    pub(crate) fn read(db: &Db<'_>) -> Result<Self> {
        let with_rows =
            |team: Team| Ok((team.clone(), db.members_of(team.id)?, db.counting(team.id)?));
        let teams = db.active_teams()?.into_iter().map(with_rows).collect::<Result<_>>()?;
        Ok(Rows { teams, gradebook: db.document(GRADEBOOK)?, overrides: db.document(OVERRIDES)? })
    }

    pub(crate) fn bots(&self) -> impl Iterator<Item = (&Team, &[Member], &Version)> {
        self.teams
            .iter()
            .filter_map(|(team, members, version)| Some((team, &members[..], version.as_ref()?)))
    }

    /// With the instructor's decisions. A person's id is their member's, and an entry's is its team's.
    pub(crate) fn class(
        &self,
        app: &Arc<App>,
        progress: &dyn Progress,
    ) -> Result<(Class, Option<Gradebook>)> {
        let stems = export::file_stems(self.teams.iter().map(|(team, ..)| team.name.as_str()));
        let entry =
            |((team, members, version), stem): (&(Team, Vec<Member>, Option<Version>), String)| {
                Entry {
                    id: team.id,
                    name: team.name.clone(),
                    members: members.iter().map(|member| member.id).collect(),
                    is_team: !matches!(&members[..], [only] if only.key == team.name),
                    attempts: Vec::from_iter(
                        version.as_ref().map(|version| attempt(app, &stem, version)),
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
        Ok((class, book))
    }

    /// Stored results are compared with this and the next, so what they hash may change only with
    /// a step in `results::upgrade`.
    pub(crate) fn grading_fingerprint(&self, app: &App) -> Result<String> {
        // Only an override can make a team without work matter.
        let teams =
            self.teams.iter().filter(|(.., version)| version.is_some() || self.overrides.is_some());
        let person = |member: &Member| {
            let person = member.person();
            (person.id, person.name, person.course_id, person.aliases)
        };
        let people = teams.map(|(team, members, _)| {
            (team.id, &team.name, Vec::from_iter(members.iter().map(person)))
        });
        let sheets =
            [&self.gradebook, &self.overrides].map(|sheet| sheet.as_deref().map(sha256_hex));
        Ok(sha256_hex(&serde_json::to_vec(&(
            self.final_fingerprint(app)?,
            Vec::from_iter(people),
            sheets,
        ))?))
    }

    /// An override matters to the ranks only where it can let a late team in.
    pub(crate) fn final_fingerprint(&self, app: &App) -> Result<String> {
        let bots = Vec::from_iter(
            self.bots().map(|(team, _, version)| (&team.name, &version.file.sha256, version.late)),
        );
        let overrides =
            self.overrides.as_deref().filter(|_| !app.lab.contest().late.ranked).map(sha256_hex);
        Ok(sha256_hex(&serde_json::to_vec(&(&app.contest_fingerprint, bots, overrides))?))
    }
}

fn attempt(app: &Arc<App>, stem: &str, version: &Version) -> Attempt {
    let (app, file) = (Arc::clone(app), Arc::clone(&version.file));
    let name = format!("{stem}.{}", file.format.extension());
    let read = move || match app.folder.read(&file) {
        Ok(bytes) => Ok(BotFile { format: file.format, bytes }),
        Err(error) => Err(Rejection::NotGraded(error.message)),
    };
    Attempt::of(File::new(name, version.size_bytes.into(), read), version.late)
}

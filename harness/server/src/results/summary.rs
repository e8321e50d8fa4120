//! What is stored of the last grading and the last final, for the pages and the API.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tank_core::copies::Finding;
use tank_core::grade::Flag;

use crate::error::Result;
use crate::store::{Db, TeamId};

#[derive(Serialize, Deserialize)]
pub(crate) struct Summary<T> {
    /// 0 until `upgrade` has seen one that the folder's format 1 stored.
    #[serde(default)]
    pub version: u32,
    pub time: String,
    pub fingerprint: String,
    /// It is worked out whenever the summary is read.
    #[serde(default)]
    pub stale: bool,
    #[serde(flatten)]
    pub own: T,
}

pub(crate) trait Stored: Serialize + DeserializeOwned {
    const DOCUMENT: &str;
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Grading {
    pub points_possible: f64,
    pub grades: Vec<GradeRow>,
    pub flags: Vec<Flag>,
    /// Students, under the titles of what should be known of their cells.
    pub lists: Vec<(String, Vec<String>)>,
    pub column: Option<String>,
    /// What that column is out of.
    #[serde(default)]
    pub maximum: Option<f64>,
    pub files: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GradeRow {
    /// `None` for a student who is only in the gradebook.
    pub team: Option<TeamId>,
    pub name: String,
    pub version: Option<u32>,
    pub status: String,
    pub result: String,
    pub points: Option<f64>,
    pub rank: Option<usize>,
    pub extra_credit: Option<f64>,
    pub late: bool,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Final {
    pub ranked: usize,
    pub left_out: Vec<String>,
    /// Empty if the final shows the teams' public names.
    #[serde(default)]
    pub aliases: Vec<Alias>,
    /// Every team that had a bot. `None` if an earlier release stored it, and it was stale by the upgrade.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entrants: Option<Vec<Entrant>>,
    /// The leads that decide a prize and could be luck.
    #[serde(default)]
    pub luck: Option<String>,
    /// The teams that it lacks. It is worked out whenever the summary is read.
    #[serde(default)]
    pub newcomers: Vec<String>,
    /// `None` if an earlier release stored it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

/// What the server chose for a final, and a tournament must be given to repeat it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Plan {
    pub matches_each: Option<u32>,
    pub finals: Option<u32>,
    pub finals_matches: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub team: TeamId,
    pub sha256: String,
    /// Whether its lateness let it in.
    pub may_be_ranked: bool,
    pub rank: Option<usize>,
    /// What the stored page has in place of its public name, and that name as it was then.
    pub stand_in: Option<(String, String)>,
}

/// A name that a ranked team has only in the final.
#[derive(Serialize, Deserialize)]
pub(crate) struct Alias {
    pub team: TeamId,
    pub name: String,
    pub shown_as: String,
}

impl Grading {
    pub(crate) fn copies(&self) -> impl Iterator<Item = &Finding> {
        self.flags
            .iter()
            .filter_map(|flag| if let Flag::Copy(finding) = flag { Some(finding) } else { None })
    }
}

impl Stored for Grading {
    const DOCUMENT: &str = "grading-summary";
}

impl Stored for Final {
    const DOCUMENT: &str = "final-summary";
}

impl<T: Stored> Summary<T> {
    pub(super) const VERSION: u32 = 1;

    pub(super) fn new(fingerprint: String, own: T) -> Self {
        let time = crate::clock::rfc_3339(crate::clock::now());
        Summary { version: Self::VERSION, time, fingerprint, stale: false, own }
    }

    /// `now` is the fingerprint that a current one has.
    pub(super) fn read(db: &Db<'_>, now: &str) -> Result<Option<Self>> {
        Ok(db
            .json::<Self>(T::DOCUMENT)?
            .map(|stored| Summary { stale: stored.fingerprint != now, ..stored }))
    }

    pub(super) fn save(&self, db: &Db<'_>) -> Result<()> {
        db.set_json(T::DOCUMENT, self)
    }
}

//! What is stored of the last grading and the last final, for the pages and the API.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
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
}

/// A name that a ranked team has only in the final.
#[derive(Serialize, Deserialize)]
pub(crate) struct Alias {
    pub team: TeamId,
    pub name: String,
    pub shown_as: String,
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
        let stored = db.document(T::DOCUMENT)?.map(|json| serde_json::from_slice::<Self>(&json));
        Ok(stored.transpose()?.map(|stored| Summary { stale: stored.fingerprint != now, ..stored }))
    }

    pub(super) fn save(&self, db: &Db<'_>) -> Result<()> {
        db.set_document(T::DOCUMENT, Some(&serde_json::to_vec(self)?))
    }
}

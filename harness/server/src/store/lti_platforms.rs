//! Course systems, and their courses.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::{Db, Identity, json_in};
use crate::error::{Result, refusal};

const MAX_PLATFORMS: i64 = 20;
/// Of one platform. The oldest make room.
const MAX_UNLINKED_COURSES: i64 = 50;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Registration {
    pub issuer: String,
    pub client_id: String,
    /// Empty if the platform did not say. A linked course always has its own.
    #[serde(default)]
    pub deployment_id: String,
    pub auth_url: String,
    pub token_url: String,
    pub jwks_url: String,
    /// Whom a request for a token names, if that is not `token_url`.
    #[serde(default)]
    pub audience: String,
    /// Further sites of its services, such as a school's own at Canvas.
    #[serde(default)]
    pub origins: Vec<String>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Platform {
    pub id: i64,
    #[serde(flatten)]
    pub registration: Registration,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CourseDetails {
    pub title: String,
    pub roster_url: Option<String>,
    pub columns_url: Option<String>,
    /// What its gradebook allows.
    pub scopes: Vec<String>,
    pub is_canvas: bool,
}

#[derive(Clone, Serialize)]
pub(crate) struct Course {
    pub id: i64,
    pub platform: i64,
    pub context: String,
    #[serde(flatten)]
    pub details: CourseDetails,
    /// The first who came while it was not linked.
    pub teacher: Option<Identity>,
    #[serde(rename = "linked")]
    pub is_linked: bool,
}

fn platform(row: &Row<'_>) -> rusqlite::Result<Platform> {
    Ok(Platform { id: row.get("id")?, registration: json_in(row, "details")? })
}

fn course(row: &Row<'_>) -> rusqlite::Result<Course> {
    Ok(Course {
        id: row.get("id")?,
        platform: row.get("platform")?,
        context: row.get("context")?,
        details: json_in(row, "details")?,
        teacher: json_in(row, "teacher")?,
        is_linked: row.get("is_linked")?,
    })
}

impl Db<'_> {
    pub(crate) fn platforms(&self) -> Result<Vec<Platform>> {
        self.all("SELECT * FROM lti_platforms ORDER BY id", [], platform)
    }

    pub(crate) fn platform(&self, id: i64) -> Result<Platform> {
        self.first("SELECT * FROM lti_platforms WHERE id = ?", [id], platform)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no course system number {id}"))
    }

    /// It changes the one with the same issuer and client id, if there is one.
    pub(crate) fn save_platform(&self, own: &Registration) -> Result<Platform> {
        let sql = "INSERT INTO lti_platforms (issuer, client_id, details) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET details = excluded.details RETURNING id";
        let id = self.count(sql, (&own.issuer, &own.client_id, serde_json::to_string(own)?))?;
        if self.count("SELECT count(*) FROM lti_platforms", [])? > MAX_PLATFORMS {
            return Err(refusal!(
                CONFLICT,
                "a course can have at most {MAX_PLATFORMS} course systems; remove one first"
            ));
        }
        self.platform(id)
    }

    pub(crate) fn remove_platform(&self, id: i64) -> Result<()> {
        self.run("DELETE FROM lti_platforms WHERE id = ?", [id]).map(drop)
    }

    pub(crate) fn courses(&self) -> Result<Vec<Course>> {
        self.all("SELECT * FROM lti_courses ORDER BY id", [], course)
    }

    pub(crate) fn linked_courses(&self) -> Result<Vec<Course>> {
        self.all("SELECT * FROM lti_courses WHERE is_linked ORDER BY id", [], course)
    }

    pub(crate) fn course(&self, id: i64) -> Result<Course> {
        self.first("SELECT * FROM lti_courses WHERE id = ?", [id], course)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no course number {id}"))
    }

    pub(crate) fn course_at(
        &self,
        platform: i64,
        deployment: &str,
        context: &str,
    ) -> Result<Option<Course>> {
        let sql = "SELECT * FROM lti_courses WHERE platform = ? AND deployment = ? AND context = ?";
        self.first(sql, (platform, deployment, context), course)
    }

    /// For one that is not linked. Gives its number.
    pub(crate) fn offer_course(
        &self,
        (platform, deployment, context): (i64, &str, &str),
        details: &CourseDetails,
        teacher: &Identity,
    ) -> Result<i64> {
        let sql = "INSERT INTO lti_courses (platform, deployment, context, details, teacher) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET details = excluded.details, teacher = coalesce(teacher, excluded.teacher) RETURNING id";
        let [details, teacher] = [serde_json::to_string(details)?, serde_json::to_string(teacher)?];
        let id = self.count(sql, (platform, deployment, context, details, teacher))?;
        let sql = "DELETE FROM lti_courses WHERE id IN (SELECT id FROM lti_courses WHERE platform = ? AND NOT is_linked
            AND id NOT IN (SELECT course FROM lti_enrolments) ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.run(sql, [platform, MAX_UNLINKED_COURSES]).map(|_| id)
    }

    pub(crate) fn describe_course(&self, id: i64, details: &CourseDetails) -> Result<()> {
        self.run(
            "UPDATE lti_courses SET details = ? WHERE id = ?",
            (serde_json::to_string(details)?, id),
        )
        .map(drop)
    }

    pub(crate) fn set_linked(&self, id: i64, is_linked: bool) -> Result<()> {
        self.run(
            "UPDATE lti_courses SET is_linked = ?, teacher = NULL WHERE id = ?",
            (is_linked, id),
        )
        .map(drop)
    }
}

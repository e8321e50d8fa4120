//! The list of a linked course's people.

use serde::Deserialize;
use serde_json::Value;
use tank_core::text::counted;

use super::client::Service;
use super::people::{Joiner, identity, is_teacher};
use super::spec;
use crate::app::App;
use crate::error::{Result, refusal};
use crate::store::{Author, Course, FIRST_LAB, Identity, Role};

pub(super) const SCOPE: &str = spec!("lti-nrps/scope/contextmembership.readonly");
const MEDIA_TYPE: &str = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

#[derive(Deserialize)]
struct Page {
    members: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    user_id: String,
    roles: Vec<String>,
    status: Option<String>,
    #[serde(flatten)]
    rest: Value,
}

fn fetch(app: &App, course: &Course) -> Result<Vec<Identity>> {
    let url = course.details.roster_url.as_deref().ok_or_else(|| {
        refusal!(CONFLICT, "that course shares no roster; ask the administrator to turn on Names and Roles for the tool, and then open the activity once")
    })?;
    let platform = app.store.read(|db| db.platform(course.platform))?;
    let pages = Service { app, platform: &platform, scopes: SCOPE.into() }
        .pages::<Page>(url, MEDIA_TYPE, "a roster");
    let rows = pages.map_err(|failure| failure.error)?.into_iter().flat_map(|page| page.members);
    let person = |Row { user_id, roles, rest, .. }| {
        let ids = ["lis_person_sourcedid", "email", "ext_user_username"].map(|key| &rest[key]);
        Some(identity(&user_id, &rest, ids, is_teacher(&roles)?))
    };
    Ok(rows
        .filter(|row| row.status.as_deref().is_none_or(|status| status == "Active"))
        .filter_map(person)
        .collect())
}

/// Nobody is removed, and teachers are added only when they come. Says what it found.
pub(crate) fn read(
    app: &App,
    course: &Course,
    author: Author,
    adds_students: bool,
) -> Result<String> {
    let listed = fetch(app, course)?;
    let found = app.store.of_lab(FIRST_LAB).write(|db| {
        let before = db.students()?.len();
        db.let_all_leave(course.id)?;
        let noted = listed.iter().map(|own| db.note_account((course.platform, course.id), own));
        let mut students = noted.collect::<Result<Vec<_>>>()?;
        students.retain(|own| !own.identity.is_teacher);
        let mut joiner = Joiner::new(app, db, author);
        // Those who are known go first, so that a newcomer with one of their names is no doubt.
        for as_new in [None, adds_students.then_some(Role::Student)] {
            students
                .iter()
                .try_for_each(|own| joiner.settle(&db.account(own.id)?, as_new).map(drop))?;
        }
        let doubts = db.enrolled(course.id)?.iter().filter(|own| own.doubt.is_some()).count();
        Ok(format!(
            "{} has {}. New here: {}. For you to decide: {doubts}.",
            course.details.title,
            counted(students.len(), "student", "students"),
            db.students()?.len() - before,
        ))
    })?;
    app.note_change();
    Ok(found)
}

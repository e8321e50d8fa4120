//! The instructor's pages for a course system.

use serde_json::json;

use super::listing::{Listing, sort_by_name};
use super::page;
use crate::api::{lti, lti_grades};
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::lti::Key;
use crate::store::OWNER;

/// Each has a list of the class to choose from.
const MAX_DOUBTS_SHOWN: usize = 20;

pub(crate) fn course_system(call: &Call) -> Result<Reply> {
    let mut state = lti::state_of(call)?;
    let doubt_count = state.doubts.len();
    state.doubts.truncate(MAX_DOUBTS_SHOWN);
    sort_by_name(&mut state.unjoined, |own| &own.name);
    let mut staff = call.app.store.read(|db| db.staff())?;
    staff.retain(|own| own.id != OWNER);
    let own = json!({
        "state": state,
        "doubt_count": doubt_count,
        "staff": staff,
        "url": call.app.url,
        "public_key": Key::of(&call.app)?.public_pem()?,
    });
    page(call, "course-system.html", own)
}

pub(crate) fn send_grades(call: &Call) -> Result<Reply> {
    let (mut state, mut listing) = (lti_grades::state_of(&call.lab)?, Listing::of(call));
    let mut rows = std::mem::take(&mut state.grades);
    let has_extra = rows.iter().any(|row| row.score.is_extra);
    rows.retain(|row| listing.finds([&row.name, &row.key]));
    sort_by_name(&mut rows, |row| &row.name);
    rows.sort_by_key(|row| row.score.state);
    let courses = call.app.store.read(|db| db.linked_courses())?.len();
    let own = json!({ "rows": listing.cut(rows), "listing": listing, "state": state, "has_extra": has_extra, "courses": courses });
    page(call, "send-grades.html", own)
}

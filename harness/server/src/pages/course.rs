//! The pages of the whole course.

use serde_json::json;

use super::listing::{Listing, sort_by_name};
use super::page;
use crate::api::{gradebook, labs, log};
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::labs::SHIPPED;
use crate::results;
use crate::store::Role;

pub(crate) fn labs(call: &Call) -> Result<Reply> {
    let member = call.member()?;
    let row = |lab: labs::Listed| {
        let open = call.app.lab(lab.id)?;
        let own = || open.store.read(|db| results::own_grade(&open, db, &db.member(member.id)?));
        let grade = (lab.released && !member.is_staff()).then(own).transpose()?;
        Ok(json!({ "lab": lab, "grade": grade }))
    };
    let rows = labs::visible(call)?.into_iter().map(row).collect::<Result<Vec<_>>>()?;
    page(call, "labs.html", json!({ "rows": rows, "shipped": SHIPPED.map(|(name, _)| name) }))
}

pub(crate) fn grades(call: &Call) -> Result<Reply> {
    let (app, mut listing) = (&call.app, Listing::of(call));
    let gradebook::Table { labs, mut students } = gradebook::table_of(app)?;
    students
        .retain(|own| listing.has_section(&own.section) && listing.finds([&own.name, &own.key]));
    sort_by_name(&mut students, |own| &own.name);
    if listing.sort == "total" {
        students.sort_by(|a, b| a.total.total_cmp(&b.total));
    }
    let book = gradebook::stored_book(app)?
        .filter(|_| call.caller.as_ref().is_some_and(|own| own.role == Role::Instructor));
    let filled = book.as_ref().map(|book| gradebook::fill(app, book, &labs, false));
    let own = json!({
        "students": listing.cut(students),
        "listing": listing,
        "labs": labs,
        "sections": app.store.read(|db| db.sections())?,
        "book": book.as_ref().map(|own| json!({ "description": own.description(), "columns": own.grade_columns() })),
        "lists": filled.as_ref().and_then(|own| Some(&own.as_ref().ok()?.lists)),
        "problem": filled.as_ref().and_then(|own| Some(&own.as_ref().err()?.message)),
    });
    page(call, "course-grades.html", own)
}

pub(crate) fn log(call: &Call) -> Result<Reply> {
    page(
        call,
        "log.html",
        json!({ "lines": log::lines(call)?, "q": call.text("q").unwrap_or_default() }),
    )
}

//! Grading and the final, and showing their results.

use axum::http::StatusCode;
use serde::Deserialize;

use super::sheets::one_of;
use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::jobs::{self, Work};
use crate::results::{self, DOWNLOADS, FINAL_PAGE};

pub(crate) fn export(call: &Call) -> Result<Reply> {
    Ok(Reply::download("export.zip", results::export(&call.lab)?))
}

pub(crate) fn state(call: &Call) -> Result<Reply> {
    Reply::json(results::state(&call.lab)?)
}

/// Grades that are out of date are never given out.
pub(crate) fn download(call: &Call) -> Result<Reply> {
    let name = one_of(&DOWNLOADS, call.text("file"))?;
    let (grading, bytes) = call.lab.store.read(|db| {
        Ok((results::last_grading(&call.lab, db, &Rows::read(db)?)?, db.document(name)?))
    })?;
    let bytes = bytes.ok_or_else(|| match grading {
        Some(_) => refusal!(
            NOT_FOUND,
            "the last grading made no {name}; the Grades page lists the files that it made"
        ),
        None => refusal!(NOT_FOUND, "there is no {name} yet; grade the class first"),
    })?;
    if grading.is_none_or(|grading| grading.stale) {
        return Err(refusal!(
            CONFLICT,
            "something has changed since the class was graded; grade it again"
        ));
    }
    Ok(Reply::download(name, bytes))
}

fn start(call: &Call, work: Work) -> Result<Reply> {
    jobs::add(&call.lab, &work, &call.author()?)?;
    Ok(Reply::message(format!("{} has begun. It goes on if you leave this page.", work.title()))?
        .status(StatusCode::ACCEPTED))
}

pub(crate) fn grade(call: &Call) -> Result<Reply> {
    start(call, Work::Grading(results::plan_grading(&call.lab, call.json()?)?))
}

pub(crate) fn play_final(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    results::rows_with_work(&call.lab)?;
    start(call, Work::Final)
}

pub(crate) fn cancel(call: &Call) -> Result<Reply> {
    jobs::cancel(&call.lab, &call.author()?)?;
    Reply::message("It is cancelled. The last results stay as they were.")
}

pub(crate) fn publish(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        published: bool,
    }
    let Body { published } = call.json()?;
    call.lab.store.write(|db| {
        if published && !db.has_document(FINAL_PAGE)? {
            return Err(refusal!(CONFLICT, "there is no final to publish; play it first"));
        }
        published.then(|| results::check_publishable(&call.lab, db)).transpose()?;
        db.log(
            &call.author()?,
            None,
            if published { "published the final" } else { "hid the final" },
        )?;
        db.change_settings(|settings| settings.is_published = published)
    })?;
    Reply::message(if published { "The final is published." } else { "The final is hidden." })
}

pub(crate) fn release(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        released: bool,
    }
    let Body { released } = call.json()?;
    call.lab.store.write(|db| {
        released.then(|| results::current_marks(&call.lab, db)).transpose()?;
        db.log(
            &call.author()?,
            None,
            if released { "released the grades" } else { "hid the grades again" },
        )?;
        db.change_settings(|settings| settings.is_released = released)
    })?;
    Reply::message(if released {
        "Each student now sees their own grade."
    } else {
        "The grades are hidden again."
    })
}

pub(crate) fn own_grade(call: &Call) -> Result<Reply> {
    Reply::json(call.lab.store.read(|db| results::own_grade(&call.lab, db, call.member()?))?)
}

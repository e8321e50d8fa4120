//! The deadline, joining, the export, grading and the final.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use crate::class::{GRADEBOOK, OVERRIDES, Rows};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::results::{self, DOWNLOADS, FINAL_PAGE};
use crate::{clock, tokens};

pub(crate) fn set_deadline(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Body {
        /// Empty text is no deadline.
        time: String,
        zone: String,
    }
    #[derive(Serialize)]
    struct Set {
        deadline: Option<String>,
    }
    let Body { time, zone } = call.json()?;
    let deadline = clock::deadline(&time, &zone)?;
    let zone = clock::zone(&zone)?.iana_name().unwrap_or("UTC").to_owned();
    call.app.store.write(|db| {
        db.change_settings(|settings| (settings.deadline, settings.zone) = (deadline, zone))
    })?;
    Reply::json(Set { deadline: deadline.map(clock::rfc_3339) })
}

/// Each opening has a new code.
pub(crate) fn set_joining(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Body {
        open: bool,
    }
    #[derive(Serialize)]
    struct Set {
        code: Option<String>,
    }
    let code = call.json::<Body>()?.open.then(tokens::class_code).transpose()?;
    call.app.store.write(|db| db.change_settings(|settings| settings.class_code = code.clone()))?;
    Reply::json(Set { code })
}

pub(crate) fn export(call: &Call) -> Result<Reply> {
    Ok(Reply::download("export.zip", results::export(&call.app)?))
}

fn one_of<'a>(names: &[&'a str], given: Option<&str>) -> Result<&'a str> {
    let found = names.iter().find(|name| Some(**name) == given);
    found.copied().ok_or_else(|| {
        refusal!(NOT_FOUND, "there is no such file; choose from {}", names.join(", "))
    })
}

/// An empty body removes it.
pub(crate) fn set_sheet(call: &Call) -> Result<Reply> {
    let name = one_of(&[GRADEBOOK, OVERRIDES], call.text("sheet"))?;
    call.app
        .store
        .write(|db| db.set_document(name, Some(&call.body[..]).filter(|body| !body.is_empty())))?;
    Reply::done()
}

pub(crate) fn results(call: &Call) -> Result<Reply> {
    Reply::json(results::state(&call.app)?)
}

/// Grades that are out of date are never given out.
pub(crate) fn download(call: &Call) -> Result<Reply> {
    let name = one_of(&DOWNLOADS, call.text("file"))?;
    let (grading, bytes) = call.app.store.read(|db| {
        Ok((results::last_grading(&call.app, db, &Rows::read(db)?)?, db.document(name)?))
    })?;
    let bytes = bytes
        .ok_or_else(|| refusal!(NOT_FOUND, "there is no {name} yet; grade the class first"))?;
    if grading.is_none_or(|grading| grading.stale) {
        return Err(refusal!(
            CONFLICT,
            "something has changed since the class was graded; grade it again"
        ));
    }
    Ok(Reply::download(name, bytes))
}

pub(crate) fn grade(call: &Call) -> Result<Reply> {
    results::start_grading(&call.app, call.json()?)?;
    Ok(Reply::done()?.status(StatusCode::ACCEPTED))
}

pub(crate) fn play_final(call: &Call) -> Result<Reply> {
    results::start_final(&call.app)?;
    Ok(Reply::done()?.status(StatusCode::ACCEPTED))
}

pub(crate) fn publish(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Body {
        published: bool,
    }
    let Body { published } = call.json()?;
    call.app.store.write(|db| {
        if published && !db.has_document(FINAL_PAGE)? {
            return Err(refusal!(CONFLICT, "there is no final to publish; play it first"));
        }
        if published {
            results::check_publishable(&call.app, db)?;
        }
        db.change_settings(|settings| settings.is_published = published)
    })?;
    Reply::done()
}

//! Signing in and out, and joining by the class code.

use axum::http::{StatusCode, header};
use serde::Deserialize;

use super::{placing, roster};
use crate::app::App;
use crate::error::{Result, refusal};
use crate::http::{Call, Caller, Reply, session_cookie, session_in};
use crate::tokens;

/// Signing in uses nothing up, so a link works any number of times.
pub(crate) fn sign_in(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Body {
        /// Or the whole link.
        token: String,
    }
    let Body { token } = call.json()?;
    let token = tokens::hash(token.rsplit('#').next().unwrap_or_default().trim());
    if let Caller::Nobody = Caller::of_token(&call.app, &token)? {
        return Err(refusal!(
            UNAUTHORIZED,
            "this link is not valid: it was cut short, or replaced. Ask your instructor for a new one"
        ));
    }
    with_session(Reply::done()?, &call.app, &token)
}

fn with_session(reply: Reply, app: &App, token_hash: &str) -> Result<Reply> {
    let session = tokens::fresh()?;
    app.store.write(|db| db.start_session(&tokens::hash(&session), token_hash))?;
    Ok(reply.with(header::SET_COOKIE, session_cookie(app, Some(&session))))
}

pub(crate) fn sign_out(call: &Call) -> Result<Reply> {
    if let Some(session) = session_in(&call.app, &call.headers) {
        call.app.store.write(|db| db.end_session(&session))?;
    }
    Ok(Reply::done()?.with(header::SET_COOKIE, session_cookie(&call.app, None)))
}

/// Each person who joins is a new team, since nothing shows that they belong to another.
pub(crate) fn join(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    struct Body {
        code: String,
        name: String,
    }
    let (app, Body { code, name }) = (&call.app, call.json()?);
    let own = app.store.read(|db| db.settings())?.class_code;
    if !own.is_some_and(|own| tokens::is_same_code(&code, &own)) {
        return Err(refusal!(
            FORBIDDEN,
            "that is not the class code, or joining is closed; ask your instructor"
        ));
    }
    let link = app.store.write(|db| {
        let person = roster::new_person(db, &name, "", None)?;
        roster::enrol(app, db, &person, &placing::make_for_one(db, &person)?)
    })?;
    app.ladder.note_change();
    with_session(Reply::json(&link)?.status(StatusCode::CREATED), app, &tokens::hash(&link.token))
}

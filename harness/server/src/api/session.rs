//! Signing in and out, and joining by the class code.

use axum::http::{StatusCode, header};
use serde::{Deserialize, Serialize};

use super::placing::Placing;
use super::{account, members};
use crate::app::App;
use crate::error::{Error, Result, invalid, refusal};
use crate::http::{Call, Cookie, Reply, session_cookie, session_in};
use crate::passwords::user_name;
use crate::store::{Author, Db, Member, Password};
use crate::tokens;

struct Invited {
    token: String,
    name: String,
}

/// Whom a link, or its token, invites. `None` once they have a password.
fn invited(app: &App, db: &Db<'_>, link: &str) -> Result<Option<Invited>> {
    let token = tokens::hash(link.rsplit('#').next().unwrap_or_default().trim());
    let token = if token == app.instructors_invitation { app.instructor.clone() } else { token };
    let Some(Member { name, .. }) = db.member_with(&token)? else { return Ok(None) };
    Ok(db.password_of(&token)?.is_none().then_some(Invited { token, name }))
}

fn link_has_ended() -> Error {
    refusal!(
        UNAUTHORIZED,
        "this link was used, replaced or cut short. Sign in with your user name and password, or ask your instructor for a new link"
    )
}

/// Looking uses nothing up, so a mail scanner does no harm.
pub(crate) fn look_at_link(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        token: String,
    }
    #[derive(Serialize)]
    struct Invitation {
        /// `None` if the link has ended.
        name: Option<String>,
    }
    let Body { token } = call.json()?;
    let invited = call.app.store.read(|db| invited(&call.app, db, &token))?;
    Reply::json(Invitation { name: invited.map(|invited| invited.name) })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Credentials {
    /// Or the whole link.
    token: Option<String>,
    #[serde(default)]
    user: String,
    password: Option<String>,
    /// Whether the session outlasts the browser.
    #[serde(default)]
    remember: bool,
}

/// With a link, the user name and the password are new, and end that link.
pub(crate) fn sign_in(call: &Call) -> Result<Reply> {
    let (app, credentials) = (&call.app, call.json::<Credentials>()?);
    let token = match &credentials.token {
        Some(link) => accept_invitation(app, link, &credentials)?,
        None => check_password(app, &credentials)?,
    };
    with_session(Reply::done()?, call, &token, credentials.remember)
}

fn accept_invitation(app: &App, link: &str, credentials: &Credentials) -> Result<String> {
    let open = |db: &Db<'_>| invited(app, db, link)?.ok_or_else(link_has_ended);
    let Invited { token, .. } = app.store.read(open)?;
    if let Some(password) = &credentials.password {
        let password = app.passwords.choose(&token, &credentials.user, password)?;
        // Somebody else may have used the link while the hash was made.
        account::store_password(app, &password, |db| open(db).map(drop))?;
    }
    Ok(token)
}

fn check_password(app: &App, credentials: &Credentials) -> Result<String> {
    let typed = credentials.password.as_deref();
    let typed =
        typed.ok_or_else(|| invalid!("give `user` and `password`, or the `token` of a link"))?;
    let user = user_name(&credentials.user);
    let stored = app.store.read(|db| db.password_of_user(&user))?;
    let is_right = app.passwords.is_right(&user, typed, stored.as_ref())?;
    stored.filter(|_| is_right).map(|password| password.token).ok_or_else(|| {
        refusal!(
            UNAUTHORIZED,
            "the user name or the password is wrong. If you have forgotten them, ask your instructor for a new link"
        )
    })
}

/// It takes the place of any session that this browser had.
pub(super) fn with_session(
    reply: Reply,
    call: &Call,
    token: &str,
    remember: bool,
) -> Result<Reply> {
    let app = &call.app;
    let secret = app.sessions.start(&app.store, token, remember)?;
    end_session(call);
    let cookie =
        if remember { Cookie::Remembered(&secret) } else { Cookie::UntilBrowserCloses(&secret) };
    Ok(reply.with(header::SET_COOKIE, session_cookie(app, cookie)))
}

fn end_session(call: &Call) {
    if let Some(id) = session_in(&call.app, &call.headers) {
        call.app.sessions.end(&call.app.store, &id);
    }
}

pub(crate) fn sign_out(call: &Call) -> Result<Reply> {
    end_session(call);
    Ok(Reply::done()?.with(header::SET_COOKIE, session_cookie(&call.app, Cookie::Removed)))
}

/// Each person who joins is a new team, since nothing shows that they belong to another.
pub(crate) fn join(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        code: String,
        name: String,
        #[serde(default)]
        user: String,
        password: Option<String>,
        #[serde(default)]
        remember: bool,
    }
    let (app, Body { code, name, user, password, remember }) = (&call.app, call.json()?);
    let own = app.store.read(|db| db.class_code())?;
    if !own.is_some_and(|own| tokens::is_same_code(&code, &own)) {
        return Err(refusal!(
            FORBIDDEN,
            "that is not the class code, or joining is closed; ask your instructor"
        ));
    }
    let password = password.map(|typed| app.passwords.choose("", &user, &typed)).transpose()?;
    let (link, token) = call.lab.store.write(|db| {
        let person = members::new_person(db, &name, "", None)?;
        let author = Author(format!("{}, with the class code", person.name));
        let link = members::enrol(app, db, &author, (&person, ""), Placing::NewTeam)?;
        let token = tokens::hash(&link.token);
        db.set_self_named(link.id, true)?;
        if let Some(password) = password {
            db.set_password(&Password { token: token.clone(), ..password })?;
        }
        Ok((link, token))
    })?;
    app.note_change();
    with_session(Reply::json(&link)?.status(StatusCode::CREATED), call, &token, remember)
}

/// Each opening has a new code.
pub(crate) fn set_joining(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        open: bool,
    }
    #[derive(Serialize)]
    struct Set {
        code: Option<String>,
    }
    let code = call.json::<Body>()?.open.then(tokens::class_code).transpose()?;
    call.app.store.write(|db| {
        db.log_for_course(
            &call.author()?,
            if code.is_some() { "opened joining" } else { "closed joining" },
        )?;
        db.set_class_code(code.as_deref())
    })?;
    Reply::json(Set { code })
}

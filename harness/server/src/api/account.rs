//! A person's own password, and the token for their programs.

use serde::{Deserialize, Serialize};

use super::session::with_session;
use crate::app::App;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Password};
use crate::tokens;

/// `check` runs in the same transaction.
pub(super) fn store_password(
    app: &App,
    password: &Password,
    check: impl FnOnce(&Db<'_>) -> Result<()>,
) -> Result<()> {
    app.store.write(|db| check(db).and_then(|()| db.set_password(password)))?;
    app.sessions.end_unsaved(&password.token);
    app.passwords.forget_guesses(&password.user);
    Ok(())
}

/// The present password is asked for, so that a browser which was left open cannot take the account.
pub(crate) fn set_password(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        user: String,
        password: String,
        #[serde(default)]
        current: String,
        #[serde(default)]
        remember: bool,
    }
    let (app, Body { user, password, current, remember }) = (&call.app, call.json()?);
    let token = &call.member()?.token;
    let held = app.store.read(|db| db.password_of(token))?;
    if let Some(held) = &held
        && !app.passwords.is_right(&held.user, &current, Some(held))?
    {
        return Err(refusal!(FORBIDDEN, "that is not your present password; type it again"));
    }
    let is_unchanged = |db: &Db<'_>| {
        let hash = |password: Password| password.hash;
        if db.password_of(token)?.map(hash) != held.map(hash) {
            return Err(refusal!(CONFLICT, "your password was changed just now; sign in again"));
        }
        Ok(())
    };
    store_password(app, &app.passwords.choose(token, &user, &password)?, is_unchanged)?;
    with_session(Reply::done()?, call, token, remember)
}

/// It takes the place of the caller's last one, and can be told only once.
pub(crate) fn make_token(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Made {
        token: String,
    }
    call.check_no_keys()?;
    let (owner, token) = (&call.member()?.token, tokens::fresh()?);
    call.app.store.write(|db| db.set_program_token(owner, Some(&tokens::hash(&token))))?;
    Reply::json(Made { token })
}

pub(crate) fn end_token(call: &Call) -> Result<Reply> {
    call.app.store.write(|db| db.set_program_token(&call.member()?.token, None))?;
    Reply::done()
}

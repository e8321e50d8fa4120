//! The one place that decides who is asking, and whether they may.

use std::sync::Arc;

use axum::http::{HeaderMap, Method, header};

use super::Route;
use crate::app::App;
use crate::error::{Result, refusal};
use crate::labs::OpenLab;
use crate::sessions::REMEMBERED_LIFE;
use crate::store::{FIRST_LAB, Member, Role, Settings};
use crate::tokens;

/// The header in which a page sends [`mark_of`] its reader.
const PAGE_MARK: &str = "page-of";

/// Who may use a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anyone,
    /// Anyone, from any site. It is for a course system, so no session counts.
    Platform,
    SignedIn,
    /// Students, and staff who try the lab. No such route names a team: it is always the caller's own.
    Player,
    Staff,
    Instructor,
    /// The staff, and students once the final is published.
    Audience,
    /// Students, once their grades are released.
    Graded,
}

/// A page sends this back, so that it never acts for someone who has signed in since.
pub(crate) fn mark_of(member: &Member) -> String {
    if member.is_staff() { member.id.to_string() } else { format!("{}-{}", member.id, member.team) }
}

/// A person has another team in each lab, so a route of the course looks only at who they are.
fn is_own_mark(mark: &str, member: &Member, route: &Route) -> bool {
    let person = if route.is_of_lab { mark } else { mark.split('-').next().unwrap_or_default() };
    mark == mark_of(member) || person == member.id.to_string()
}

pub(crate) fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Browsers share cookies between a host's ports, so each course's has a name of its own.
fn cookie_name(app: &App) -> String {
    let prefix = if app.url.starts_with("https:") { "__Host-" } else { "" };
    format!("{prefix}lab-{}", &tokens::hash(&app.cookie_seed)[..8])
}

pub(crate) enum Cookie<'a> {
    UntilBrowserCloses(&'a str),
    Remembered(&'a str),
    Removed,
}

pub(crate) fn session_cookie(app: &App, cookie: Cookie<'_>) -> String {
    let (value, age) = match cookie {
        Cookie::UntilBrowserCloses(secret) => (secret, String::new()),
        Cookie::Remembered(secret) => (secret, format!("; Max-Age={}", REMEMBERED_LIFE / 1_000)),
        Cookie::Removed => ("", "; Max-Age=0".into()),
    };
    let secure = if app.url.starts_with("https:") { "; Secure" } else { "" };
    format!("{}={value}; Path=/{age}; HttpOnly; SameSite=Lax{secure}", cookie_name(app))
}

/// Its hash.
pub(crate) fn session_in(app: &App, headers: &HeaderMap) -> Option<String> {
    cookie_in(headers, &cookie_name(app)).map(tokens::hash)
}

pub(crate) fn cookie_in<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(header::COOKIE).into_iter().flat_map(|line| line.to_str());
    let mut cookies =
        lines.flat_map(|line| line.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
    cookies.find(|(own, _)| *own == name).map(|(_, value)| value)
}

/// `None` if no browser says where the request comes from.
fn is_from_own_page(app: &App, headers: &HeaderMap) -> Option<bool> {
    let by_site = header_text(headers, "sec-fetch-site").map(|site| site == "same-origin");
    // Browsers send that header only over HTTPS, or to this very machine.
    let own_origin = header_text(headers, header::HOST).map(|host| format!("http://{host}"));
    let is_own = |origin: &str| origin == app.url || Some(origin) == own_origin.as_deref();
    by_site.or(header_text(headers, header::ORIGIN).map(is_own))
}

/// Whose a bearer token is. A link serves as one only until its owner has a password.
fn owner_of_bearer(app: &App, bearer: String) -> Result<Option<String>> {
    if bearer == app.instructor {
        return Ok(Some(bearer));
    }
    app.store.read(|db| match db.owner_of_program_token(&bearer)? {
        Some(owner) => Ok(Some(owner)),
        None => Ok(db.password_of(&bearer)?.is_none().then_some(bearer)),
    })
}

/// `named` is the lab's name in the address.
pub(super) fn admit(
    app: &App,
    route: &Route,
    headers: &HeaderMap,
    named: Option<&str>,
) -> Result<(Arc<OpenLab>, Option<Member>)> {
    if route.who == Who::Platform {
        return Ok((app.lab(FIRST_LAB)?, None));
    }
    let bearer = header_text(headers, header::AUTHORIZATION).and_then(|value| {
        let (scheme, token) = value.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| tokens::hash(token.trim()))
    });
    let session = session_in(app, headers).filter(|_| bearer.is_none());
    if route.method != Method::GET && !is_from_own_page(app, headers).unwrap_or(session.is_none()) {
        return Err(refusal!(
            FORBIDDEN,
            "this came from another site, so nothing was changed; use the lab's own pages, or send a token"
        ));
    }
    let is_script_of_owner = bearer.as_ref() == Some(&app.instructor);
    let token = match (session, bearer) {
        (Some(id), _) => app.sessions.find(&app.store, &id)?.map(|session| session.token),
        (_, Some(bearer)) => owner_of_bearer(app, bearer)?,
        _ => None,
    };
    let (settings, caller) = app.store.read(|db| {
        let settings = match named {
            Some(name) => db.lab_named(name)?,
            None if route.is_of_lab => Some(db.of_lab(FIRST_LAB).settings()?),
            None => db.labs()?.into_iter().rfind(|lab| lab.is_open() || lab.id == FIRST_LAB),
        };
        let db = db.of_lab(settings.as_ref().map_or(FIRST_LAB, |lab| lab.id));
        Ok((settings, token.map(|token| db.member_with(&token)).transpose()?.flatten()))
    })?;
    if let Some(Member { has_signed_in: false, token, .. }) = &caller {
        // A full disk must not keep anyone out.
        let _ = app.store.write(|db| db.note_sign_in(token));
    }
    if route.who == Who::Anyone {
        return Ok((app.lab(settings.map_or(FIRST_LAB, |lab| lab.id))?, caller));
    }
    let Some(mut member) = caller else {
        let fix = match route.path.starts_with("/api/") && !headers.contains_key(PAGE_MARK) {
            true => {
                "make a token on the lab's Account page, and send it as `Authorization: Bearer TOKEN`. \
                A link stops working once its owner has a password"
            }
            false => "sign in again",
        };
        return Err(refusal!(UNAUTHORIZED, "you are not signed in; {fix}"));
    };
    let settings = settings.filter(|lab| lab.is_open() || member.is_staff() || !route.is_of_lab);
    let settings = settings
        .ok_or_else(|| refusal!(NOT_FOUND, "there is no such lab, or it is not open yet"))?;
    if header_text(headers, PAGE_MARK).is_some_and(|mark| !is_own_mark(mark, &member, route)) {
        return Err(refusal!(
            CONFLICT,
            "someone else has signed in, or your team has changed, since this page was opened; sign in again"
        ));
    }
    check_role(route.who, member.role, &settings)?;
    let lab = app.lab(settings.id)?;
    if route.who == Who::Player && is_script_of_owner {
        return Err(refusal!(
            FORBIDDEN,
            "this is for a person, and that token is for the course's scripts; to try the lab, sign in"
        ));
    } else if route.who == Who::Player && member.team == 0 {
        member.team = lab.store.write(|db| db.trial_team(&member))?;
    }
    Ok((lab, Some(member)))
}

fn check_role(who: Who, role: Role, lab: &Settings) -> Result<()> {
    let why = match (who, role) {
        (Who::Staff, Role::Student) => "this is for the instructor and the assistants",
        (Who::Instructor, Role::Student | Role::Assistant) => "this is for the instructor",
        (Who::Audience, Role::Student) if !lab.is_published => {
            "the final has not been published yet"
        }
        (Who::Graded, Role::Student) if !lab.is_released => "the grades have not been released yet",
        (Who::Graded, Role::Assistant | Role::Instructor) => {
            "this is for a student; a team's page has its grade"
        }
        _ => return Ok(()),
    };
    Err(refusal!(FORBIDDEN, "{why}"))
}

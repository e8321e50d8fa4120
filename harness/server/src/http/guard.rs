//! The one place that decides who is asking, and whether they may.

use axum::http::{HeaderMap, Method, header};

use super::Route;
use crate::app::App;
use crate::error::{Result, refusal};
use crate::sessions::REMEMBERED_LIFE;
use crate::store::Member;
use crate::tokens;

/// The header in which a page sends [`Caller::mark`].
const PAGE_MARK: &str = "page-of";

/// Who may use a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anyone,
    SignedIn,
    /// No such route names a team: it is always the caller's own.
    Student,
    Instructor,
    /// The instructor, and students once the final is published.
    Audience,
}

pub(crate) enum Caller {
    Nobody,
    Student(Member),
    Instructor,
}

impl Caller {
    /// `token` is a hash.
    pub(crate) fn of_token(app: &App, token: &str) -> Result<Self> {
        if token == app.instructor {
            return Ok(Caller::Instructor);
        }
        Ok(app.store.read(|db| db.member_with(token))?.map_or(Caller::Nobody, Caller::Student))
    }

    /// The hash that their password and their sessions belong to.
    pub(crate) fn token<'a>(&'a self, app: &'a App) -> &'a str {
        match self {
            Caller::Nobody => "",
            Caller::Student(member) => &member.token,
            Caller::Instructor => &app.instructor,
        }
    }

    /// A page sends this back, so that it never acts for someone who has signed in since.
    pub(crate) fn mark(&self) -> String {
        match self {
            Caller::Nobody => String::new(),
            Caller::Student(member) => format!("{}-{}", member.id, member.team),
            Caller::Instructor => "instructor".into(),
        }
    }
}

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Browsers share cookies between a host's ports, so each lab's has a name of its own.
fn cookie_name(app: &App) -> String {
    let prefix = if app.url.starts_with("https:") { "__Host-" } else { "" };
    format!("{prefix}lab-{}", &tokens::hash(app.ladder.seed.as_str())[..8])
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
    let name = cookie_name(app);
    let lines = headers.get_all(header::COOKIE).into_iter().flat_map(|line| line.to_str());
    let mut cookies =
        lines.flat_map(|line| line.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
    cookies.find(|(own, _)| *own == name).map(|(_, session)| tokens::hash(session))
}

/// `None` if no browser says where the request comes from.
fn is_from_own_page(app: &App, headers: &HeaderMap) -> Option<bool> {
    let by_site = text(headers, "sec-fetch-site").map(|site| site == "same-origin");
    // Browsers send that header only over HTTPS, or to this very machine.
    let own_origin = text(headers, header::HOST).map(|host| format!("http://{host}"));
    let is_own = |origin: &str| origin == app.url || Some(origin) == own_origin.as_deref();
    by_site.or(text(headers, header::ORIGIN).map(is_own))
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

pub(super) fn admit(app: &App, route: &Route, headers: &HeaderMap) -> Result<Caller> {
    let bearer = text(headers, header::AUTHORIZATION).and_then(|value| {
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
    let token = match (session, bearer) {
        (Some(id), _) => app.sessions.find(&app.store, &id)?.map(|session| session.token),
        (_, Some(bearer)) => owner_of_bearer(app, bearer)?,
        _ => None,
    };
    let caller = token.as_ref().map_or(Ok(Caller::Nobody), |token| Caller::of_token(app, token))?;
    if let (Caller::Student(Member { has_signed_in: false, .. }), Some(token)) = (&caller, &token) {
        // A full disk must not keep anyone out.
        let _ = app.store.write(|db| db.note_sign_in(token));
    }
    match (route.who, &caller) {
        (Who::Anyone, _) => Ok(caller),
        (_, Caller::Nobody) => {
            let is_program = route.path.starts_with("/api/") && !headers.contains_key(PAGE_MARK);
            let fix = match is_program {
                true => {
                    "make a token on the lab's Account page, and send it as `Authorization: Bearer TOKEN`. \
                    A link stops working once its owner has a password"
                }
                false => "sign in again",
            };
            Err(refusal!(UNAUTHORIZED, "you are not signed in; {fix}"))
        }
        _ if text(headers, PAGE_MARK).is_some_and(|mark| mark != caller.mark()) => Err(refusal!(
            CONFLICT,
            "someone else has signed in, or your team has changed, since this page was opened; sign in again"
        )),
        (Who::SignedIn, _)
        | (Who::Student, Caller::Student(_))
        | (Who::Instructor | Who::Audience, Caller::Instructor) => Ok(caller),
        (Who::Audience, _) if app.store.read(|db| db.settings())?.is_published => Ok(caller),
        (Who::Audience, _) => Err(refusal!(FORBIDDEN, "the final has not been published yet")),
        (Who::Student, _) => Err(refusal!(
            FORBIDDEN,
            "this is for a student; to try it, add yourself to the class, and open that link"
        )),
        (Who::Instructor, _) => Err(refusal!(FORBIDDEN, "this is for the instructor")),
    }
}

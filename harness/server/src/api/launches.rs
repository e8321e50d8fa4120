//! What a course system, or a browser on its way from one, asks for.

use std::collections::HashMap;

use axum::http::header;
use reqwest::Url;
use serde_json::json;

use super::links;
use super::session::with_session;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply, cookie_in, header_text};
use crate::labs::base_of;
use crate::lti::launch::Launch;
use crate::lti::people::{Joiner, usual_role};
use crate::lti::{Key, LOGIN_SECONDS, deep_link, registration, unknown_origin};
use crate::store::{Author, Course, Member, Platform};
use crate::tokens;

/// Those of a form, or of the query.
struct Fields<'a>(HashMap<String, String>, &'a Call);

impl<'a> Fields<'a> {
    fn of(call: &'a Call) -> Self {
        Fields(form_urlencoded::parse(&call.body).into_owned().collect(), call)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str).or(self.1.text(name))
    }

    fn needed(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| {
            invalid!("this request lacks `{name}`; open the activity in your course system")
        })
    }
}

pub(crate) fn keys(call: &Call) -> Result<Reply> {
    Reply::json(Key::of(&call.app)?.public_set()?)
}

pub(crate) fn register(call: &Call) -> Result<Reply> {
    let platform =
        call.text("openid_configuration").map(|url| (url, call.text("registration_token")));
    let added =
        registration::register(&call.app, call.text("invitation").unwrap_or_default(), platform)?;
    call.app.lti.forget(added.id);
    call.app.pages.framed(json!({ "is_registered": true }))
}

/// One for each login, since a person may open two activities at once.
fn login_cookie(call: &Call, nonce: &str) -> String {
    let prefix = if call.app.url.starts_with("https:") { "__Host-" } else { "" };
    format!("{prefix}lti-{}", &tokens::hash(nonce)[..16])
}

pub(crate) fn login(call: &Call) -> Result<Reply> {
    let (app, fields) = (&call.app, Fields::of(call));
    let (issuer, client_id) = (fields.needed("iss")?, fields.get("client_id"));
    let mut platforms = app.store.read(|db| db.platforms())?;
    platforms.retain(|Platform { registration: own, .. }| {
        own.issuer == issuer && client_id.is_none_or(|id| own.client_id == id)
    });
    let [Platform { id, registration: own }] = &platforms[..] else {
        let client_id = client_id.unwrap_or("none");
        return Err(invalid!(
            "this lab is not registered with the course system {issuer:.200} and the client id {client_id:.200}; tell your instructor"
        ));
    };
    let (state, nonce) = app.lti.logins.begin(*id)?;
    let mut query = vec![
        ("scope", "openid"),
        ("response_type", "id_token"),
        ("response_mode", "form_post"),
        ("prompt", "none"),
    ];
    let back = format!("{}/lti/launch", app.url);
    query.extend([
        ("client_id", &*own.client_id),
        ("redirect_uri", &back),
        ("state", &state),
        ("nonce", &nonce),
    ]);
    query.push(("login_hint", fields.needed("login_hint")?));
    query.extend(fields.get("lti_message_hint").map(|hint| ("lti_message_hint", hint)));
    let url = Url::parse_with_params(&own.auth_url, query).map_err(anyhow::Error::from)?;
    // No other kind comes back in another site's frame.
    let cookie = format!(
        "{}=1; Path=/; Max-Age={LOGIN_SECONDS}; HttpOnly; SameSite=None; Secure; Partitioned",
        login_cookie(call, &nonce)
    );
    Ok(Reply::see_other(url.as_str()).with(header::SET_COOKIE, cookie))
}

/// Otherwise a stranger's page could post their own launch, and so have a visitor work in their account.
/// A browser that blocks the cookie still says which site posts, and what says neither is no browser.
fn check_same_browser(call: &Call, platform: &Platform, nonce: &str) -> Result<()> {
    let has_cookie = cookie_in(&call.headers, &login_cookie(call, nonce)).is_some();
    match header_text(&call.headers, header::ORIGIN).and_then(|site| unknown_origin(platform, site))
    {
        Some(site) if !has_cookie => Err(refusal!(
            FORBIDDEN,
            "this launch came from {site}, without the cookie that shows that it began in this browser. \
            Open the activity again. If this stays, ask your teacher to let it open in a new window"
        )),
        _ => Ok(()),
    }
}

pub(crate) fn launch(call: &Call) -> Result<Reply> {
    let (app, fields) = (&call.app, Fields::of(call));
    if let Some(error) = fields.get("error") {
        let cause = fields.get("error_description").unwrap_or(error);
        return Err(invalid!(
            "the course system did not sign you in ({cause:.200}); sign in there, and open the activity again"
        ));
    }
    let (token, state) = (fields.needed("id_token")?, fields.needed("state")?);
    let again =
        |cause| refusal!(FORBIDDEN, "{cause}; open the activity in your course system again");
    let state = app
        .lti
        .logins
        .state(state)
        .ok_or_else(|| again("the state of this launch is unknown, or too old"))?;
    let platform = app.store.read(|db| db.platform(state.own.platform))?;
    let checked = check_same_browser(call, &platform, &state.nonce)
        .and_then(|()| Launch::read(app, platform, token, &state.nonce));
    let launch =
        checked.inspect_err(|error| app.lti.note_refusal(state.own.platform, &error.message))?;
    if !app.lti.logins.use_up(&state) {
        return Err(again("this launch has been used, and its nonce works only once"));
    }
    let place = (launch.platform.id, &*launch.deployment, &*launch.context);
    match app
        .store
        .read(|db| db.course_at(place.0, place.1, place.2))?
        .filter(|course| course.is_linked)
    {
        Some(course) => let_in(call, &launch, &course),
        None if launch.identity.is_teacher => {
            let number =
                app.store.write(|db| db.offer_course(place, &launch.details, &launch.identity))?;
            app.pages.framed(json!({ "unlinked": number, "url": app.url }))
        }
        None => Err(refusal!(
            FORBIDDEN,
            "your course is not linked to this lab yet; tell your instructor"
        )),
    }
}

fn let_in(call: &Call, launch: &Launch, course: &Course) -> Result<Reply> {
    let app = &call.app;
    let (course, member, lab, is_new) = call.lab.store.write(|db| {
        let account = db.note_account((course.platform, course.id), &launch.identity)?;
        let member = Joiner::new(app, db, Author("The course system".into()))
            .settle(&account, Some(usual_role(&launch.identity)))?;
        Ok((
            launch.describe(db, course)?,
            member,
            launch.lab(app, db, course.id)?,
            account.member.is_none(),
        ))
    })?;
    is_new.then(|| app.note_change());
    let member = member.ok_or_else(|| {
        refusal!(
            CONFLICT,
            "the lab is not sure who you are in its class. Your instructor now sees you on the page Course system, and can let you in. \
            If you have switched your role in the course system, switch it back"
        )
    })?;
    if let Some(settings) = &launch.deep_link {
        return match member.is_staff() {
            true => app
                .pages
                .framed(json!({ "choices": deep_link::choices(app, launch, &course, settings)? })),
            false => Err(refusal!(FORBIDDEN, "only a teacher can choose the lab of an activity")),
        };
    }
    let lab = lab.filter(|lab| lab.is_open() || member.is_staff());
    let page = if member.is_staff() { "/class" } else { "/workbench" };
    let path = lab.as_ref().map_or("/labs".into(), |lab| base_of(lab) + page);
    if header_text(&call.headers, "sec-fetch-dest") == Some("document") {
        return sign_in(call, &member, &path);
    }
    let ticket = app.lti.logins.give_ticket(member.id, path)?;
    app.pages.framed(
        json!({ "ticket": ticket, "name": member.name, "lab_name": lab.map(|lab| lab.name) }),
    )
}

/// The framed page's button, which opens a tab in which cookies work.
pub(crate) fn open(call: &Call) -> Result<Reply> {
    let logins = &call.app.lti.logins;
    let ended = || {
        invalid!(
            "that button works once, and for {} minutes; load the page of your course system again",
            LOGIN_SECONDS / 60
        )
    };
    let ticket = logins.ticket(Fields::of(call).needed("ticket")?).ok_or_else(ended)?;
    match (logins.use_up(&ticket), &call.caller) {
        (true, _) => sign_in(
            call,
            &call.lab.store.read(|db| db.member(ticket.own.member))?,
            &ticket.own.path,
        ),
        (false, Some(own)) if own.id == ticket.own.member => Ok(Reply::see_other(&ticket.own.path)),
        (false, _) => Err(ended()),
    }
}

fn sign_in(call: &Call, member: &Member, path: &str) -> Result<Reply> {
    let token = call.lab.store.write(|db| {
        // They will never set the password that ends a link, and that may have been mailed.
        let own = db.member(member.id)?;
        if !own.has_no_link && db.password_of(&own.token)?.is_none() {
            let (hash, salt) = links::fresh(&call.app)?;
            db.end_link(&own, (&hash, &salt))?;
        }
        Ok(db.member(member.id)?.token)
    })?;
    with_session(Reply::see_other(path), call, &token, false)
}

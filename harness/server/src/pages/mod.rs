//! The pages. Templates escape all that they are given, and every change goes through the API.

pub(crate) mod class;
mod code;
pub(crate) mod course;
pub(crate) mod instructor;
pub(crate) mod ladder;
mod lessons;
mod listing;
pub(crate) mod lti;
pub(crate) mod student;
pub(crate) mod team;

use std::collections::HashMap;
use std::time::Duration;

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;
use serde_json::{Value, json};
use tank_core::bots::{self, Format};
use tank_core::lab::Lab;
use tank_core::{languages, report, text};
use tank_games::tank;

use crate::clock;
use crate::error::{Error, Result, invalid, refusal};
use crate::http::{Call, Reply, mark_of};
use crate::labs::{HANDOUT, base_of};
use crate::results;
use crate::store::Role;

macro_rules! web {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

type Files = &'static [(&'static str, &'static str)];
const TEMPLATES: Files = web![
    "layout.html",
    "parts.html",
    "failure.html",
    "sign-in.html",
    "account.html",
    "workbench.html",
    "versions.html",
    "ladder.html",
    "guide.html",
    "rules.html",
    "reference.html",
    "lessons.html",
    "spar.html",
    "class.html",
    "people.html",
    "joining.html",
    "team.html",
    "grades.html",
    "grade.html",
    "copies.html",
    "settings.html",
    "labs.html",
    "course-grades.html",
    "log.html",
    "launch.html",
    "course-system.html",
    "send-grades.html",
];
const ASSETS: Files = web![
    "lab.css",
    "staff.css",
    "workbench.css",
    "api.js",
    "page.js",
    "practice.js",
    "forms.js",
    "fields.js",
    "live.js",
    "links.js",
    "hand-in.js",
    "sign-in.js",
    "sign-out.js",
    "workbench.js",
    "editor.js",
    "draft.js",
    "verdict.js",
    "files.js",
    "lessons.js",
    "match-pane.js",
    "problem.js",
    "spar.js",
    "standing.js",
    "launch.js",
];
const EDITOR: &str = "codemirror.js";
/// How old an answer about the disk may be, since each new one takes a write.
const DISK_AGE_FOR_PAGES: Duration = Duration::from_secs(15);
const DISK_AGE_FOR_HEALTH: Duration = Duration::from_secs(1);

pub(crate) struct Pages {
    templates: Environment<'static>,
    /// With their tags.
    assets: HashMap<&'static str, (Bytes, String)>,
    /// The Content Security Policy.
    pub policy: String,
}

impl Pages {
    pub(crate) fn new(editor: Option<Vec<u8>>) -> Result<Self> {
        let mut templates = Environment::new();
        for (name, source) in TEMPLATES {
            templates.add_template(name, source)?;
        }
        templates.add_filter("percent", text::percent);
        templates.add_filter("grouped", text::grouped as fn(u64) -> String);
        templates.add_filter("when", time_filter("%-d %b %Y, %H:%M:%S %Z"));
        templates.add_filter("for_input", time_filter("%Y-%m-%dT%H:%M"));
        templates.add_filter("points", |points: f64| points.to_string());
        templates.add_global("has_editor", editor.is_some());

        let mut assets = HashMap::new();
        let mut add_asset = |name, bytes: Bytes| {
            let tag = format!("\"{}\"", tank_arena::sha256_hex(&bytes));
            assets.insert(name, (bytes, tag));
        };
        for &(name, text) in ASSETS.iter().chain(report::SHARED_FILES) {
            add_asset(name, text.into());
        }
        if let Some(bundle) = editor {
            add_asset(EDITOR, bundle.into());
        }
        // The viewer runs in a frame that inherits this, and CodeMirror writes its own styles.
        let policy = format!(
            "default-src 'none'; script-src 'self' '{}'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; \
            form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            report::viewer_script_hash()
        );
        Ok(Pages { templates, assets, policy })
    }

    fn render(
        &self,
        name: &str,
        lab: minijinja::Value,
        frame: &Value,
        own: &impl Serialize,
    ) -> Result<Reply> {
        let context = context! { lab, frame => Serde(frame), ..minijinja::Value::from(Serde(own)) };
        Ok(Reply::html(self.templates.get_template(name)?.render(context)?))
    }

    /// The only page that another site may put in a frame. No session shows in it.
    pub(crate) fn framed(&self, own: Value) -> Result<Reply> {
        let policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none'";
        Ok(self
            .render("launch.html", ().into(), &json!({}), &own)?
            .with(header::CONTENT_SECURITY_POLICY, policy))
    }

    pub(crate) fn framed_failure(&self, error: &Error) -> Reply {
        self.framed(json!({ "failure": error.message }))
            .map_or_else(|_| Reply::from(error), |page| page.failing(error))
    }

    pub(crate) fn failure(&self, error: &Error) -> Reply {
        let own = json!({ "message": error.message, "may_sign_in": error.status == StatusCode::UNAUTHORIZED });
        self.render("failure.html", ().into(), &json!({}), &own)
            .map_or_else(|_| Reply::from(error), |page| page.failing(error))
    }
}

/// The filter takes a time in RFC 3339, and the name of a zone.
fn time_filter(format: &'static str) -> impl Fn(String, String) -> String {
    move |time, zone| match time.parse::<jiff::Timestamp>() {
        Ok(time) => clock::written(time.as_millisecond(), &zone, format),
        Err(_) => String::new(),
    }
}

/// What every page knows of a lab's contest. It has nothing that students may not see.
pub(crate) fn about(lab: &Lab) -> minijinja::Value {
    let contest = lab.contest();
    let about = json!({
        "game": lab.game(),
        "title": lab.game().info().title,
        "is_solo": lab.game().is_solo(),
        "rules": contest.rules,
        "grading": contest.grading,
        "reference": languages::reader(lab.language()).reference(lab.game(), &contest.rules),
        "rubric": lab.rubric_in_words(),
        "extra_credit": contest.rubric.extra_credit,
        "late": contest.late.in_words(),
        "fuel": lab.game().fuel(&contest.rules),
        "noun": lab.game().tick_noun(),
        "lessons": lessons::of(lab),
        "examples": Vec::from_iter(lab.examples().map(|own| json!({ "name": own.name, "about": own.about.trim_start_matches("beacons: ") }))),
        "language": { "name": lab.language(), "title": lab.language().to_string(), "main_file": lab.language().info().main_file, "file_mark": bots::file_mark(lab.language()) },
        "words": languages::reader(lab.language()).words(lab.game()),
        "endings": Format::endings_under(&contest.rules),
        "extensions": Vec::from_iter(Format::all().map(|format| format!(".{}", format.extension()))),
        "beacon_ticks": contest.rules.tank.beacon_ticks,
        "field": [tank::FIELD_WIDTH, tank::FIELD_HEIGHT],
        "grid": [tank::COLUMNS, tank::ROWS],
        "move_pixels": tank::MOVE_PIXELS,
        "turn_degrees": tank::TURN_DEGREES,
        "range": tank::RANGE,
    });
    minijinja::Value::from(Serde(&about))
}

/// With what every page has: who is looking, at which lab, and its deadline.
fn page(call: &Call, name: &str, own: impl Serialize) -> Result<Reply> {
    let disk = call.app.store.disk().check(DISK_AGE_FOR_PAGES);
    let frame = call.lab.store.read(|db| {
        let (lab, member) = (db.settings()?, call.caller.as_ref());
        let role = member.map(|member| member.role);
        let is_staff = role > Some(Role::Student);
        let team = member.filter(|own| own.team != 0).map(|member| db.team(member.team)).transpose()?;
        let due = team.as_ref().filter(|_| !is_staff).map_or(Ok(lab.deadline), |team| db.due(team.id))?;
        let shows_lab = is_staff || (member.is_some() && lab.is_open());
        Ok(json!({
            "page": name.trim_end_matches(".html"),
            "caller": member.map(mark_of).unwrap_or_default(),
            "is_staff": is_staff,
            "is_instructor": role == Some(Role::Instructor),
            "member": member.map(|member| json!({ "id": member.id, "name": member.name })),
            "user": member.map(|own| db.password_of(&own.token)).transpose()?.flatten().map(|password| password.user),
            "has_no_link": member.map(|own| db.member(own.id)).transpose()?.map(|own| own.has_no_link),
            "has_linked_course": !db.linked_courses()?.is_empty(),
            "is_disk_full": disk.is_err_and(|error| error.is_disk_full()),
            "team": team,
            "lab": shows_lab.then_some(&lab.name),
            "base": if shows_lab { base_of(&lab) } else { String::new() },
            "has_other_labs": db.labs()?.iter().any(|other| other.id != lab.id && other.is_open()),
            "zone": lab.zone,
            "due": due.map(clock::rfc_3339),
            "is_visible": lab.is_open(),
            "is_published": lab.is_published,
            "is_released": lab.is_released,
            "is_exposed": call.app.is_exposed(),
"is_open": db.class_code()?.is_some(),
        }))
    })?;
    call.app.pages.render(name, call.lab.about.clone(), &frame, &own)
}

fn handout(call: &Call) -> Result<Option<String>> {
    call.lab.store.read(|db| db.json(HANDOUT))
}

pub(crate) fn health(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Health {
        ok: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    }
    let store = &call.app.store;
    let failure = store.read(|db| db.labs()).and(store.disk().check(DISK_AGE_FOR_HEALTH)).err();
    let status = failure.as_ref().map_or(StatusCode::OK, |error| error.status);
    let health = Health { ok: failure.is_none(), error: failure.map(|error| error.message) };
    Ok(Reply::json(health)?.status(status))
}

pub(crate) fn asset(call: &Call) -> Result<Reply> {
    let name = call.text("name").unwrap_or_default();
    let asset = call.app.pages.assets.get(name);
    let (bytes, tag) = asset.ok_or_else(|| refusal!(NOT_FOUND, "there is no such file"))?;
    let language = if name.ends_with(".css") { "css" } else { "javascript" };
    let kind = &format!("text/{language}; charset=utf-8");
    let reply = match call.headers.get(header::IF_NONE_MATCH).is_some_and(|held| held == tag) {
        true => Reply::new(kind, "").status(StatusCode::NOT_MODIFIED),
        false => Reply::new(kind, bytes.clone()),
    };
    Ok(reply.with(header::CACHE_CONTROL, "no-cache").with(header::ETAG, tag))
}

pub(crate) fn home(call: &Call) -> Result<Reply> {
    let lab = call.lab.store.read(|db| db.settings())?;
    Ok(Reply::see_other(&match &call.caller {
        None => "/sign-in".into(),
        Some(member) if member.is_staff() => base_of(&lab) + "/class",
        Some(_) if lab.is_open() => base_of(&lab) + "/workbench",
        Some(_) => "/labs".into(),
    }))
}

pub(crate) fn sign_in(call: &Call) -> Result<Reply> {
    page(call, "sign-in.html", json!({}))
}

/// Where a form goes if it is sent before its script has run. As a GET, its fields would be in the URL.
pub(crate) fn too_early(_: &Call) -> Result<Reply> {
    Err(invalid!("the page had not finished loading, so nothing was done; go back, and try again"))
}

pub(crate) fn account(call: &Call) -> Result<Reply> {
    let app = &call.app;
    let own = json!({
        "has_token": app.store.read(|db| db.has_program_token(&call.member()?.token))?,
        "is_leaving": call.text("leaving").is_some(),
        "url": app.url,
    });
    page(call, "account.html", own)
}

pub(crate) fn guide(call: &Call) -> Result<Reply> {
    page(call, "guide.html", json!({ "handout": handout(call)? }))
}

pub(crate) fn final_site(call: &Call) -> Result<Reply> {
    Ok(Reply::self_contained(call.lab.store.read(results::final_page)?))
}

//! Every route, with who may use it and which limits it has.

use axum::http::Method;

use super::Who::{self, Anyone, Audience, Instructor, SignedIn, Student};
use super::limits::Kind::{self, Change, Draft, Grade, Look, Match, Sheet, Static, Upload};
use super::{Call, Reply};
use crate::api::{account, course, drafts, play, practice, roster, session, submissions, teams};
use crate::error::{Result, refusal};
use crate::pages;

type Handler = fn(&Call) -> Result<Reply>;

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub who: Who,
    pub(super) kind: Kind,
    pub(super) handler: Handler,
}

const GET: Method = Method::GET;
const POST: Method = Method::POST;
const PUT: Method = Method::PUT;
const DELETE: Method = Method::DELETE;

const fn route(
    method: Method,
    path: &'static str,
    who: Who,
    kind: Kind,
    handler: Handler,
) -> Route {
    Route { method, path, who, kind, handler }
}

pub fn routes() -> &'static [Route] {
    ROUTES
}

#[rustfmt::skip]
static ROUTES: &[Route] = &[
    route(GET, "/healthz", Anyone, Static, pages::health),
    route(GET, "/assets/{name}", Anyone, Static, pages::asset),
    route(GET, "/", Anyone, Look, pages::home),
    route(GET, "/sign-in", Anyone, Static, pages::sign_in),
    route(POST, "/too-early", Anyone, Change, pages::too_early),
    route(GET, "/account", SignedIn, Look, pages::account),
    route(GET, "/workbench", Student, Look, pages::student::workbench),
    route(GET, "/versions", Student, Look, pages::student::versions),
    route(GET, "/ladder", SignedIn, Look, pages::ladder::standings),
    route(GET, "/ladder/match", Student, Match, pages::ladder::watch),
    route(GET, "/guide", SignedIn, Look, pages::guide),
    route(GET, "/final", Audience, Look, pages::final_site),
    route(GET, "/class", Instructor, Look, pages::instructor::class),
    route(GET, "/class/people", Instructor, Look, pages::instructor::people),
    route(GET, "/class/teams/{team}", Instructor, Look, pages::instructor::team),
    route(GET, "/class/grades", Instructor, Look, pages::instructor::grades),
    route(POST, "/api/v1/session", Anyone, Change, session::sign_in),
    route(DELETE, "/api/v1/session", SignedIn, Static, session::sign_out),
    route(POST, "/api/v1/invitation", Anyone, Change, session::look_at_link),
    route(PUT, "/api/v1/password", SignedIn, Change, account::set_password),
    route(POST, "/api/v1/token", SignedIn, Change, account::make_token),
    route(DELETE, "/api/v1/token", SignedIn, Change, account::end_token),
    route(POST, "/api/v1/join", Anyone, Change, session::join),
    route(GET, "/api/v1/ladder", SignedIn, Look, play::ladder),
    route(POST, "/api/v1/submissions", Student, Upload, submissions::hand_in),
    route(GET, "/api/v1/submissions", Student, Look, submissions::list),
    route(GET, "/api/v1/submissions/{version}/file", Student, Look, submissions::own_file),
    route(POST, "/api/v1/submissions/{version}/restore", Student, Upload, submissions::restore),
    route(POST, "/api/v1/scrimmages", Student, Match, play::scrimmage),
    route(POST, "/api/v1/runs", Student, Match, play::run),
    route(POST, "/api/v1/practice", Student, Grade, practice::grade),
    route(GET, "/api/v1/practice/{practice}", Student, Look, practice::follow),
    route(DELETE, "/api/v1/practice/{practice}", Student, Look, practice::stop),
    route(GET, "/api/v1/draft", Student, Look, drafts::read),
    route(PUT, "/api/v1/draft", Student, Draft, drafts::save),
    route(POST, "/api/v1/draft/open", Student, Draft, drafts::open),
    route(POST, "/api/v1/draft/set-aside", Student, Draft, drafts::set_aside),
    route(PUT, "/api/v1/team", Student, Change, teams::rename_own),
    route(POST, "/api/v1/roster", Instructor, Sheet, roster::import),
    route(POST, "/api/v1/members", Instructor, Change, roster::add),
    route(PUT, "/api/v1/members/{member}", Instructor, Change, roster::change_member),
    route(DELETE, "/api/v1/members/{member}", Instructor, Change, roster::remove),
    route(POST, "/api/v1/members/{member}/link", Instructor, Change, roster::replace_link),
    route(POST, "/api/v1/links", Instructor, Change, roster::replace_unused_links),
    route(GET, "/api/v1/teams", Instructor, Look, teams::list),
    route(PUT, "/api/v1/teams/{team}", Instructor, Change, teams::change),
    route(GET, "/api/v1/teams/{team}/submissions/{version}/file", Instructor, Look, submissions::any_file),
    route(PUT, "/api/v1/deadline", Instructor, Change, course::set_deadline),
    route(PUT, "/api/v1/joining", Instructor, Change, course::set_joining),
    route(GET, "/api/v1/export.zip", Instructor, Look, course::export),
    route(PUT, "/api/v1/sheets/{sheet}", Instructor, Sheet, course::set_sheet),
    route(GET, "/api/v1/results", Instructor, Look, course::results),
    route(GET, "/api/v1/results/{file}", Instructor, Look, course::download),
    route(POST, "/api/v1/grading", Instructor, Change, course::grade),
    route(POST, "/api/v1/final", Instructor, Change, course::play_final),
    route(PUT, "/api/v1/final", Instructor, Change, course::publish),
];

pub(super) static NOT_FOUND: Route = route(GET, "(no route)", Anyone, Static, |_| {
    Err(refusal!(NOT_FOUND, "there is nothing at this address for this method; check it"))
});

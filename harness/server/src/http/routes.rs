//! Every route, with who may use it and which limits it has.

use axum::http::Method;

use super::Who::{self, Anyone, Audience, Graded, Instructor, Platform, Player, SignedIn, Staff};
use super::limits::Kind::{
    self, Change, Draft, Grade, Launch, Look, Match, Part, Sheet, Static, Upload,
};
use super::{Call, Reply};
use crate::api::{
    account, deadlines, debugger, decisions, drafts, gradebook, labs, launches, learning, links,
    log, lti, lti_grades, members, play, practice, results, roster, session, sheets, submissions,
    teams,
};
use crate::error::{Result, refusal};
use crate::pages;

type Handler = fn(&Call) -> Result<Reply>;

pub struct Route {
    pub method: Method,
    pub path: &'static str,
    pub who: Who,
    /// If so, it is also there under the name of each lab.
    pub is_of_lab: bool,
    pub(super) kind: Kind,
    pub(super) handler: Handler,
}

const GET: Method = Method::GET;
const POST: Method = Method::POST;
const PUT: Method = Method::PUT;
const DELETE: Method = Method::DELETE;

const fn course(
    method: Method,
    path: &'static str,
    who: Who,
    kind: Kind,
    handler: Handler,
) -> Route {
    Route { method, path, who, is_of_lab: false, kind, handler }
}

const fn lab(method: Method, path: &'static str, who: Who, kind: Kind, handler: Handler) -> Route {
    Route { method, path, who, is_of_lab: true, kind, handler }
}

impl Route {
    /// Its own, which for a lab's route means the first lab, and then the one that names a lab.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        let (start, rest) =
            self.path.strip_prefix("/api/v1").map_or(("", self.path), |rest| ("/api/v1", rest));
        let named = (self.is_of_lab && !rest.contains("{lab}"))
            .then(|| format!("{start}/labs/{{lab}}{rest}"));
        [self.path.to_owned()].into_iter().chain(named)
    }
}

pub fn routes() -> &'static [Route] {
    ROUTES
}

#[rustfmt::skip]
static ROUTES: &[Route] = &[
    course(GET, "/healthz", Anyone, Static, pages::health),
    course(GET, "/assets/{name}", Anyone, Static, pages::asset),
    course(GET, "/", Anyone, Look, pages::home),
    course(GET, "/sign-in", Anyone, Static, pages::sign_in),
    course(POST, "/too-early", Anyone, Change, pages::too_early),
    course(GET, "/account", SignedIn, Look, pages::account),
    course(GET, "/labs", SignedIn, Look, pages::course::labs),
    course(GET, "/grades", Staff, Look, pages::course::grades),
    course(GET, "/projector/join", Instructor, Look, pages::instructor::joining),
    course(GET, "/log", Staff, Look, pages::course::log),
    course(GET, "/course-system", Instructor, Look, pages::lti::course_system),
    course(GET, "/lti/jwks", Platform, Static, launches::keys),
    course(GET, "/lti/register", Platform, Launch, launches::register),
    course(GET, "/lti/login", Platform, Launch, launches::login),
    course(POST, "/lti/login", Platform, Launch, launches::login),
    course(POST, "/lti/launch", Platform, Launch, launches::launch),
    course(POST, "/lti/open", Anyone, Change, launches::open),
    lab(GET, "/labs/{lab}", SignedIn, Look, pages::home),
    lab(GET, "/workbench", Player, Look, pages::student::workbench),
    lab(GET, "/versions", Player, Look, pages::student::versions),
    lab(GET, "/grade", Graded, Look, pages::student::grade),
    lab(GET, "/grade/match", Graded, Match, pages::student::watch),
    lab(GET, "/ladder", SignedIn, Look, pages::ladder::standings),
    lab(GET, "/ladder/match", Player, Match, pages::ladder::watch),
    lab(GET, "/guide", SignedIn, Look, pages::guide),
    lab(GET, "/final", Audience, Look, pages::final_site),
    lab(GET, "/class", Staff, Look, pages::class::class),
    lab(GET, "/class/people", Staff, Look, pages::instructor::people),
    lab(GET, "/class/teams/{team}", Staff, Look, pages::team::team),
    lab(GET, "/class/teams/{team}/match", Staff, Match, pages::team::watch),
    lab(GET, "/class/copies", Staff, Look, pages::team::copies),
    lab(GET, "/class/grades", Staff, Look, pages::instructor::grades),
    lab(GET, "/class/send-grades", Instructor, Look, pages::lti::send_grades),
    lab(GET, "/class/settings", Instructor, Look, pages::instructor::settings),
    course(POST, "/api/v1/session", Anyone, Change, session::sign_in),
    course(DELETE, "/api/v1/session", SignedIn, Static, session::sign_out),
    course(POST, "/api/v1/invitation", Anyone, Change, session::look_at_link),
    course(PUT, "/api/v1/password", SignedIn, Change, account::set_password),
    course(POST, "/api/v1/token", SignedIn, Change, account::make_token),
    course(DELETE, "/api/v1/token", SignedIn, Change, account::end_token),
    course(POST, "/api/v1/join", Anyone, Change, session::join),
    course(PUT, "/api/v1/joining", Instructor, Change, session::set_joining),
    course(GET, "/api/v1/labs", SignedIn, Look, labs::list),
    course(POST, "/api/v1/labs", Instructor, Sheet, labs::create),
    course(GET, "/api/v1/log", Staff, Look, log::list),
    course(GET, "/api/v1/grades", Staff, Look, gradebook::table),
    course(GET, "/api/v1/grades.csv", Staff, Look, gradebook::table_as_sheet),
    course(PUT, "/api/v1/gradebook", Instructor, Sheet, gradebook::upload),
    course(PUT, "/api/v1/gradebook/columns", Instructor, Draft, gradebook::set_columns),
    course(GET, "/api/v1/gradebook.csv", Instructor, Look, gradebook::download),
    course(GET, "/api/v1/lti", Instructor, Look, lti::state),
    course(POST, "/api/v1/lti/invitation", Instructor, Change, lti::invite),
    course(POST, "/api/v1/lti/platforms", Instructor, Change, lti::add_platform),
    course(DELETE, "/api/v1/lti/platforms/{platform}", Instructor, Change, lti::remove_platform),
    course(POST, "/api/v1/lti/platforms/{platform}/origins", Instructor, Change, lti::allow_origin),
    course(POST, "/api/v1/lti/platforms/{platform}/test", Instructor, Change, lti::test_platform),
    course(PUT, "/api/v1/lti/courses/{course}", Instructor, Change, lti::link),
    course(POST, "/api/v1/lti/courses/{course}/roster", Instructor, Change, lti::read_roster),
    course(PUT, "/api/v1/lti/accounts/{account}", Instructor, Change, lti::settle),
    lab(DELETE, "/api/v1/labs/{lab}", Instructor, Change, labs::remove),
    lab(GET, "/api/v1/settings", Instructor, Look, labs::settings),
    lab(PUT, "/api/v1/settings", Instructor, Sheet, labs::change),
    lab(PUT, "/api/v1/contest", Instructor, Sheet, labs::replace_contest),
    lab(GET, "/api/v1/lab.zip", Instructor, Look, labs::download),
    lab(GET, "/api/v1/ladder", SignedIn, Look, play::ladder),
    lab(POST, "/api/v1/submissions", Player, Upload, submissions::hand_in),
    lab(GET, "/api/v1/submissions", Player, Look, submissions::list),
    lab(GET, "/api/v1/submissions/{version}/file", Player, Look, submissions::own_file),
    lab(POST, "/api/v1/submissions/{version}/restore", Player, Upload, submissions::restore),
    lab(POST, "/api/v1/scrimmages", Player, Match, play::scrimmage),
    lab(POST, "/api/v1/runs", Player, Match, play::run),
    lab(POST, "/api/v1/debug", Player, Part, debugger::trace),
    lab(GET, "/api/v1/ladder/match", Player, Look, play::ladder_match),
    lab(POST, "/api/v1/spar", Player, Part, learning::spar),
    lab(POST, "/api/v1/lessons/{lesson}/check", Player, Part, learning::check_lesson),
    lab(GET, "/api/v1/examples/{example}", Player, Look, learning::example),
    lab(POST, "/api/v1/practice", Player, Grade, practice::grade),
    lab(GET, "/api/v1/practice/{practice}", Player, Look, practice::follow),
    lab(DELETE, "/api/v1/practice/{practice}", Player, Look, practice::stop),
    lab(GET, "/api/v1/draft", Player, Look, drafts::read),
    lab(PUT, "/api/v1/draft", Player, Draft, drafts::save),
    lab(POST, "/api/v1/draft/open", Player, Draft, drafts::open),
    lab(POST, "/api/v1/draft/set-aside", Player, Draft, drafts::set_aside),
    lab(PUT, "/api/v1/team", Player, Change, teams::rename_own),
    lab(GET, "/api/v1/grade", Graded, Look, results::own_grade),
    lab(POST, "/api/v1/roster", Instructor, Sheet, roster::import),
    lab(POST, "/api/v1/members", Instructor, Change, members::add),
    lab(PUT, "/api/v1/members/{member}", Instructor, Change, members::change),
    lab(DELETE, "/api/v1/members/{member}", Instructor, Change, members::remove),
    lab(POST, "/api/v1/members/{member}/link", Instructor, Change, links::replace_one),
    lab(POST, "/api/v1/links", Instructor, Change, links::replace_unused),
    lab(GET, "/api/v1/links.csv", Instructor, Look, links::download),
    lab(GET, "/api/v1/teams", Staff, Look, teams::list),
    lab(PUT, "/api/v1/teams/{team}", Staff, Change, teams::change),
    lab(GET, "/api/v1/teams/{team}/submissions/{version}/file", Staff, Look, submissions::any_file),
    lab(POST, "/api/v1/teams/{team}/decisions", Staff, Draft, decisions::record),
    lab(GET, "/api/v1/decisions", Staff, Look, decisions::list),
    lab(DELETE, "/api/v1/decisions/{decision}", Staff, Change, decisions::withdraw),
    lab(PUT, "/api/v1/deadline", Instructor, Change, deadlines::set),
    lab(GET, "/api/v1/export.zip", Staff, Look, results::export),
    lab(PUT, "/api/v1/sheets/{sheet}", Instructor, Sheet, sheets::set),
    lab(GET, "/api/v1/sheets/{sheet}", Instructor, Look, sheets::download),
    lab(GET, "/api/v1/results", Staff, Look, results::state),
    lab(GET, "/api/v1/results/{file}", Instructor, Look, results::download),
    lab(POST, "/api/v1/grading", Instructor, Change, results::grade),
    lab(POST, "/api/v1/final", Instructor, Change, results::play_final),
    lab(PUT, "/api/v1/final", Instructor, Change, results::publish),
    lab(DELETE, "/api/v1/job", Instructor, Change, results::cancel),
    lab(PUT, "/api/v1/release", Instructor, Change, results::release),
    lab(GET, "/api/v1/lti/grades", Instructor, Look, lti_grades::state),
    lab(POST, "/api/v1/lti/grades/preview", Instructor, Change, lti_grades::preview),
    lab(POST, "/api/v1/lti/grades", Instructor, Change, lti_grades::send),
    lab(DELETE, "/api/v1/lti/grades", Instructor, Change, lti_grades::stop),
];

pub(super) static NOT_FOUND: Route = course(GET, "(no route)", Anyone, Static, |_| {
    Err(refusal!(NOT_FOUND, "there is nothing at this address for this method; check it"))
});

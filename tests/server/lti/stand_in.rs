//! A course system that answers as Moodle 4.5 was seen to, or as Canvas's documentation says.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use jsonwebtoken::jwk::{Jwk, JwkSet};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use rsa::Generate;
use rsa::pkcs1::EncodeRsaPrivateKey;
use serde_json::{Value, json};

use super::wire::{Listener, Request, Response, fields};

pub const CLIENT_ID: &str = "tool-client";
pub const SPEC: &str = "https://purl.imsglobal.org/spec/";
const SERVICES: &str = "/mod/lti/services.php";
const CANVAS_KEY: &str = "https://canvas.instructure.com/lti/submission";
const PAGE_ROWS: usize = 50;

static KEYS: LazyLock<[EncodingKey; 2]> = LazyLock::new(|| {
    [0, 1].map(|_| {
        EncodingKey::from_rsa_der(rsa::PrivateKey::generate().to_pkcs1_der().unwrap().as_bytes())
    })
});

/// `key` is 0 or 1, and says that it is the key `named`.
pub fn sign(claims: &Value, algorithm: Algorithm, key: usize, named: usize) -> String {
    let header = Header { kid: Some(format!("key-{named}")), ..Header::new(algorithm) };
    jsonwebtoken::encode(&header, claims, &KEYS[key]).unwrap()
}

#[derive(Clone, Default)]
pub struct Cell {
    /// The tool's, out of the column's maximum.
    pub raw: Option<f64>,
    pub by_teacher: Option<f64>,
    pub is_locked: bool,
    pub comment: Option<String>,
    pub timestamp: Option<jiff::Timestamp>,
    /// All that were taken.
    pub posts: Vec<Value>,
}

pub enum Fault {
    None,
    /// Nothing is done, and this is the head of the answer.
    Refuse(&'static str),
    /// It is done, and the answer is lost.
    Lose,
}

type Faults = Box<dyn FnMut(&Request) -> Fault + Send>;

#[derive(Default)]
pub struct World {
    pub url: String,
    pub is_canvas: bool,
    /// The key that it signs with and lists.
    pub key: usize,
    /// `None` if it cannot fetch them.
    pub tool_keys: Option<JwkSet>,
    pub registered: Value,
    /// Rows of the roster.
    pub people: Vec<Value>,
    /// One that was deleted is null.
    pub columns: Vec<Value>,
    /// By column and subject.
    pub cells: BTreeMap<(usize, String), Cell>,
    pub tokens: BTreeSet<String>,
    /// Methods and paths.
    pub calls: Vec<String>,
    pub faults: Option<Faults>,
}

pub struct StandIn {
    pub url: String,
    world: Arc<Mutex<World>>,
    _listener: Listener,
}

impl StandIn {
    pub fn start() -> Self {
        let world = Arc::<Mutex<World>>::default();
        let shared = Arc::clone(&world);
        let listener = Listener::start(move |request| shared.lock().unwrap().answer(&request));
        world.lock().unwrap().url = listener.url.clone();
        StandIn { url: listener.url.clone(), world, _listener: listener }
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }
}

pub fn person(subject: u32, role: &str) -> Value {
    json!({
        "status": "Active", "roles": [role], "user_id": subject.to_string(), "lis_person_sourcedid": format!("S{subject:04}"),
        "name": format!("{role} {subject}"), "email": format!("user{subject}@example.invalid"), "ext_user_username": format!("user{subject}"),
    })
}

impl World {
    pub fn column_url(&self, number: usize) -> String {
        format!("{}{SERVICES}/2/lineitems/{number}/lineitem?type_id=1", self.url)
    }

    /// Gives its number.
    pub fn add_column(&mut self, mut column: Value) -> usize {
        column["id"] = self.column_url(self.columns.len()).into();
        self.columns.push(column);
        self.columns.len() - 1
    }

    pub fn cell(&mut self, column: usize, subject: u32) -> &mut Cell {
        self.cells.entry((column, subject.to_string())).or_default()
    }

    /// What the gradebook shows.
    pub fn grade(&mut self, column: usize, subject: u32) -> Option<f64> {
        let cell = self.cell(column, subject);
        cell.by_teacher.or(cell.raw)
    }

    pub fn count_calls(&self, part: &str) -> usize {
        self.calls.iter().filter(|call| call.contains(part)).count()
    }

    /// Those of a launch from an activity that takes no grades, without the nonce.
    pub fn claims(&self, person: &Value) -> Value {
        let (now, url) = (jsonwebtoken::get_current_timestamp(), &self.url);
        let scopes = ["lineitem", "lineitem.readonly", "result.readonly", "score"]
            .map(|scope| format!("{SPEC}lti-ags/scope/{scope}"));
        let claims = json!({
            "iat": now, "exp": now + 60, "iss": url, "aud": CLIENT_ID, "sub": person["user_id"], "name": person["name"], "email": person["email"],
            "~lti/claim/deployment_id": "1",
            "~lti/claim/lis": { "person_sourcedid": person["lis_person_sourcedid"], "course_section_sourcedid": "" },
            "~lti/claim/roles": [format!("http://purl.imsglobal.org/vocab/lis/v2/membership#{}", person["roles"][0].as_str().unwrap())],
            "~lti/claim/context": { "id": "2", "label": "CS101", "title": "Programming 1", "type": ["CourseSection"] },
            "~lti/claim/message_type": "LtiResourceLinkRequest",
            "~lti/claim/resource_link": { "title": "Lab", "description": "", "id": "1" },
            "~lti/claim/ext": { "user_username": person["ext_user_username"], "lms": "moodle-2" },
            "~lti/claim/launch_presentation": { "document_target": "iframe", "return_url": format!("{url}/mod/lti/return.php?sesskey=the-session-key") },
            "~lti/claim/tool_platform": { "product_family_code": if self.is_canvas { "canvas" } else { "moodle" } },
            "~lti/claim/version": "1.3.0",
            "~lti/claim/custom": { "due": "$ResourceLink.submission.endDateTime" },
            "~lti-ags/claim/endpoint": { "scope": scopes, "lineitems": format!("{url}{SERVICES}/2/lineitems?type_id=1") },
            "~lti-nrps/claim/namesroleservice": { "context_memberships_url": format!("{url}{SERVICES}/CourseSection/2/bindings/1/memberships") },
        });
        serde_json::from_str(&claims.to_string().replace('~', SPEC)).unwrap()
    }

    /// `None` unless the tool signed it, for this audience.
    pub fn verified(&self, token: &str, audience: &str) -> Option<Value> {
        let key = self.tool_keys.as_ref()?.find(&jsonwebtoken::decode_header(token).ok()?.kid?)?;
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_audience(&[audience]);
        validation.set_issuer(&[CLIENT_ID]);
        Some(
            jsonwebtoken::decode(token, &DecodingKey::from_jwk(key).ok()?, &validation)
                .ok()?
                .claims,
        )
    }

    fn answer(&mut self, request: &Request) -> Option<Response> {
        self.calls.push(format!("{} {}", request.method, request.path));
        match self.faults.as_mut().map_or(Fault::None, |faults| faults(request)) {
            Fault::None => Some(self.carry_out(request)),
            Fault::Refuse(head) => Some(Response::new(head, "[]")),
            Fault::Lose => Some(self.carry_out(request)).filter(|_| false),
        }
    }

    fn carry_out(&mut self, request: &Request) -> Response {
        let (url, bearer) =
            (self.url.clone(), request.header("authorization").trim_start_matches("Bearer "));
        let has_invitation = bearer == "registration-token";
        match request.path.trim_start_matches("/mod/lti/") {
            "openid-configuration.php" if has_invitation || !self.is_canvas => Response::new(
                "200 OK",
                json!({
                    "issuer": url, "token_endpoint": format!("{url}/mod/lti/token.php"), "jwks_uri": format!("{url}/mod/lti/certs.php"),
                    "authorization_endpoint": format!("{url}/mod/lti/auth.php"), "registration_endpoint": format!("{url}/mod/lti/openid-registration.php"),
                    format!("{SPEC}lti-platform-configuration"): { "product_family_code": if self.is_canvas { "canvas" } else { "moodle" } },
                }),
            ),
            "openid-registration.php" if has_invitation => {
                self.registered = request.json();
                let tool = if self.is_canvas { json!({}) } else { json!({ "deployment_id": "1" }) };
                Response::new(
                    "200 OK",
                    json!({ "client_id": CLIENT_ID, format!("{SPEC}lti-tool-configuration"): tool }),
                )
            }
            "certs.php" => {
                let mut key = Jwk::from_encoding_key(&KEYS[self.key], Algorithm::RS256).unwrap();
                key.common.key_id = Some(format!("key-{}", self.key));
                Response::new("200 OK", json!({ "keys": [{ "kty": "EC", "kid": "other" }, key] }))
            }
            "token.php" if self.tool_keys.is_none() => {
                Response::new("404 Not Found", "<html>Exception</html>")
            }
            "token.php" => match self.verified(
                &fields(&request.body)["client_assertion"],
                &format!("{url}/mod/lti/token.php"),
            ) {
                None => Response::new("400 Bad Request", json!({ "error": "invalid_client" })),
                Some(claims) => {
                    self.tokens.insert(claims["jti"].as_str().unwrap().into());
                    Response::new(
                        "200 OK",
                        json!({ "access_token": claims["jti"], "token_type": "Bearer", "expires_in": 3600 }),
                    )
                }
            },
            _ if !self.tokens.contains(bearer) => Response::new("401 Unauthorized", "{}"),
            _ => self.serve(request),
        }
    }

    fn page(&self, request: &Request, rows: Vec<Value>, wrap: fn(Vec<Value>) -> Value) -> Response {
        let from = request.query.get("from").map_or(0, |text| text.parse().unwrap());
        let (address, next) = (format!("{}{}?type_id=1", self.url, request.path), from + PAGE_ROWS);
        let links = format!(
            "\r\nlink: <{address}&a=1,2>; rel=\"first\", <{address}&from={next}>; rel=\"next\""
        );
        let head = format!("200 OK{}", if next < rows.len() { &links } else { "" });
        Response::new(head, wrap(rows.into_iter().skip(from).take(PAGE_ROWS).collect()))
    }

    fn serve(&mut self, request: &Request) -> Response {
        let path = Vec::from_iter(request.path.split('/').skip(4));
        let kind = request.header(if request.method == "GET" { "accept" } else { "content-type" });
        let column = path.get(2).and_then(|text| text.parse::<usize>().ok());
        if column.is_some_and(|number| self.columns[number].is_null()) {
            return Response::new("404 Not Found", "[]");
        }
        match (
            &*request.method,
            *path.last().unwrap(),
            kind.trim_start_matches("application/vnd.ims."),
            column,
        ) {
            ("GET", "memberships", "lti-nrps.v2.membershipcontainer+json", _) => {
                self.page(request, self.people.clone(), |rows| json!({ "members": rows }))
            }
            _ if request.query.get("type_id").is_none_or(|id| id != "1") => {
                Response::new("400 No handler found", "[]")
            }
            ("GET", "lineitems", "lis.v2.lineitemcontainer+json", _) => self.page(
                request,
                self.columns.iter().filter(|own| !own.is_null()).cloned().collect(),
                Value::Array,
            ),
            ("POST", "lineitems", "lis.v2.lineitem+json", _) => {
                let number = self.add_column(request.json());
                Response::new("201 Created", &self.columns[number])
            }
            ("GET", "results", "lis.v2.resultcontainer+json", Some(number)) => {
                let is_asked = |subject: &String| {
                    request.query.get("user_id").is_none_or(|own| own == subject)
                };
                let cells = self
                    .cells
                    .iter()
                    .filter(|((own, subject), _)| *own == number && is_asked(subject));
                let maximum = &self.columns[number]["scoreMaximum"];
                let result = |((_, subject), cell): (&(usize, String), &Cell)| json!({ "userId": subject, "resultScore": cell.by_teacher.or(cell.raw), "resultMaximum": maximum, "comment": cell.comment });
                self.page(request, cells.map(result).collect(), Value::Array)
            }
            ("POST", "scores", "lis.v1.score+json", Some(number)) => {
                self.take_score(number, request.json())
            }
            _ => Response::new("400 No handler found", "[]"),
        }
    }

    fn take_score(&mut self, column: usize, score: Value) -> Response {
        let (is_canvas, maximum) =
            (self.is_canvas, self.columns[column]["scoreMaximum"].as_f64().unwrap());
        let is_student = self
            .people
            .iter()
            .any(|own| own["user_id"] == score["userId"] && own["roles"][0] == "Learner");
        let is_published = self.columns[column]["published"] != false;
        let time: jiff::Timestamp = score["timestamp"].as_str().unwrap().parse().unwrap();
        let cell = self.cell(column, score["userId"].as_str().unwrap().parse().unwrap());
        let is_earlier = cell.timestamp.is_some_and(|last| {
            if is_canvas { time < last } else { time.as_second() <= last.as_second() }
        });
        let refusal = match (is_student && is_published, is_earlier, is_canvas) {
            (false, _, true) => Some("422 Unprocessable Entity"),
            (false, ..) => Some("400 Incorrect score received{\"userId\": \"3\"}"),
            (_, true, true) => Some("400 Bad Request"),
            (_, true, _) => Some("409 Refusing score with an earlier timestamp"),
            _ => cell.is_locked.then_some("500 Internal Server Error"),
        };
        if let Some(head) = refusal {
            return Response::new(head, "[]");
        }
        let share = score["scoreGiven"]
            .as_f64()
            .filter(|_| score["gradingProgress"] == "FullyGraded")
            .map(|given| given / score["scoreMaximum"].as_f64().unwrap());
        // With this key, Canvas leaves the gradebook alone.
        if !(is_canvas && score[CANVAS_KEY]["preserve_score"] == true) {
            cell.raw = share.map(|share| (share.min(1.0) * maximum * 100.0).round() / 100.0);
        }
        (cell.comment, cell.timestamp) = (score["comment"].as_str().map(Into::into), Some(time));
        if is_canvas && score[CANVAS_KEY]["prioritize_non_tool_grade"] != true {
            cell.by_teacher = None;
        }
        cell.posts.push(score);
        Response::new("200 OK", "")
    }
}

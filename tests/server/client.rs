//! Starts `harness serve` on loopback, and calls it. The benchmark shares this file.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

/// Only so that a server which hangs ends the run.
const PATIENCE: Duration = Duration::from_secs(600);

/// It is killed when this is dropped.
pub struct Served {
    pub process: Child,
    pub url: String,
    /// The instructor's.
    pub token: String,
    /// The start of the routes of the lab that [`Served::api`] asks.
    base: Mutex<String>,
    agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Served {
    /// `command` is `harness serve FOLDER`, with any flags but `--listen`.
    pub fn start(mut command: Command, folder: &Path) -> Self {
        let mut process =
            command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut first = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut first).unwrap();
        let url =
            first.trim().strip_prefix("Listening on ").expect("the server did not start").into();
        let token = std::fs::read_to_string(folder.join("instructor.token")).unwrap().trim().into();
        let config =
            ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        let config = config.max_idle_connections_per_host(64).max_idle_connections(64);
        Served {
            process,
            url,
            token,
            base: Mutex::default(),
            agent: config.timeout_global(Some(PATIENCE)).build().into(),
        }
    }

    /// `route` is a method and a path.
    pub fn try_send(
        &self,
        route: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response = match method {
            "GET" | "DELETE" => self.agent.run(request.body(())?)?,
            _ => self.agent.run(request.body(body)?)?,
        };
        let (parts, mut body) = response.into_parts();
        Ok(Answer {
            status: parts.status.as_u16(),
            headers: parts.headers,
            body: body.with_config().read_to_vec()?,
        })
    }

    /// An empty token is none.
    pub fn send(&self, token: &str, route: &str, body: impl AsRef<[u8]>) -> Answer {
        let bearer = format!("Bearer {token}");
        let headers =
            Vec::from_iter((!token.is_empty()).then_some(("authorization", bearer.as_str())));
        self.try_send(route, &headers, body.as_ref()).unwrap()
    }

    /// `route` is under `/api/v1`.
    pub fn api(&self, token: &str, route: &str, body: impl AsRef<[u8]>) -> Answer {
        let start = format!(" /api/v1{}", self.base());
        self.send(token, &route.replacen(' ', &start, 1), body)
    }

    pub fn base(&self) -> String {
        self.base.lock().unwrap().clone()
    }

    /// An empty name is the first lab.
    pub fn go_to(&self, lab: &str) {
        *self.base.lock().unwrap() =
            if lab.is_empty() { String::new() } else { format!("/labs/{lab}") };
    }

    /// Makes it, and goes to it.
    pub fn add_lab(&self, name: &str, contest: &str) {
        let body =
            serde_json::json!({ "name": name, "contest": contest, "hidden": false }).to_string();
        self.send(&self.token, "POST /api/v1/labs", body).is(201);
        self.go_to(name);
    }

    /// `path` is of the lab that [`Served::api`] asks.
    pub fn page(&self, token: &str, path: &str) -> Answer {
        self.send(token, &format!("GET {}{path}", self.base()), "")
    }

    /// Gives the token of each new member.
    pub fn enrol(&self, roster: impl AsRef<[u8]>) -> Vec<String> {
        let members =
            self.api(&self.token, "POST /roster", roster).is(200).json()["members"].take();
        members
            .as_array()
            .unwrap()
            .iter()
            .map(|member| member["token"].as_str().unwrap().into())
            .collect()
    }

    pub fn hand_in(&self, token: &str, file: impl AsRef<[u8]>) -> Answer {
        let extension = if file.as_ref().starts_with(b"\0") { "wasm" } else { "py" };
        self.api(token, &format!("POST /submissions?filename=bot.{extension}"), file)
    }

    /// Asks as the instructor until the answer is the one wanted.
    pub fn wait_for(&self, route: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let answer = self.api(&self.token, route, "").is(200).json();
            if is_ready(&answer) {
                return answer;
            }
            assert!(began.elapsed() < PATIENCE, "{route} stays at {answer}");
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|error| panic!("{error} in {}", self.text()))
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{:?}\n{:.2000}", self.headers, self.text());
        self
    }
}

//! `harness serve`. Each test starts its own server on loopback.

mod access;
mod accounts;
mod browser;
mod client;
mod contest;
mod crashes;
mod decisions;
mod drafts;
mod folder;
mod grades;
#[cfg(unix)]
mod hosting;
mod identity;
mod java;
mod jobs;
mod labs;
mod ladder;
mod learning;
mod lti;
mod model;
mod names;
mod playing;
mod practice;
mod rehearsal;
mod releasing;
mod roster;
mod solutions;
mod staff;
mod stored;
mod submissions;

use std::ops::Deref;
use std::process::Command;

use client::{Answer, Served};
use serde_json::{Value, json};
use tank_games::Game;

use crate::support::{Scratch, has_python};

/// Short matches and few of them, since the examples play too.
const CONTEST: &str = "seed = 'the-secret-seed'\nmatches = 4\n[grading]\ntank_matches = 40\n[rules.tank]\nmax_ticks = 300\n";
/// Whole matches, in which `tracker` earns 100 points and `sitter` earns 20.
const GRADED: &str = "seed = 'the-secret-seed'\nmatches = 4\n[grading]\ntank_matches = 8\n";
const PASSWORD: &str = "a long password";
const TWO_TEAMS: &str = "team,member\nred,1001\nred,1002\nblue,1003\n";

struct Lab {
    served: Served,
    scratch: Scratch,
}

impl Deref for Lab {
    type Target = Served;

    fn deref(&self) -> &Served {
        &self.served
    }
}

/// They take a debug build seconds to start.
const NO_RUNTIMES: [(&str, &str); 3] =
    [("HARNESS_PYTHON_RUNTIME", ""), ("HARNESS_JAVA_RUNTIME", ""), ("HARNESS_EDITOR", "")];

fn serve_command(scratch: &Scratch, flags: &str) -> Command {
    let mut command =
        scratch.command(&shlex::split(&format!("serve lab --jobs 1 --verbose {flags}")).unwrap());
    let log = std::fs::File::options().create(true).append(true).open(scratch.path("log")).unwrap();
    command.stderr(log).envs(NO_RUNTIMES);
    command
}

impl Lab {
    fn start_with(contest: &str, change: impl FnOnce(&mut Command)) -> Self {
        let scratch = Scratch::new();
        scratch.write("contest.toml", contest);
        let mut command = serve_command(&scratch, "--contest contest.toml");
        change(&mut command);
        Lab { served: Served::start(command, &scratch.path("lab")), scratch }
    }

    fn start(contest: &str) -> Self {
        Lab::start_with(contest, |_| {})
    }

    fn with_python(contest: &str) -> Option<Self> {
        let with_runtime = |command: &mut Command| {
            _ = command.env("HARNESS_PYTHON_RUNTIME", crate::support::python_runtime())
        };
        has_python("a test of the workbench").then(|| Lab::start_with(contest, with_runtime))
    }

    fn with_java(contest: &str) -> Option<Self> {
        let with_runtime = |command: &mut Command| {
            _ = command.env("HARNESS_JAVA_RUNTIME", crate::support::java_runtime())
        };
        crate::support::has_java("a test of Java on the server")
            .then(|| Lab::start_with(contest, with_runtime))
    }

    fn open(scratch: Scratch, flags: &str) -> Self {
        Lab { served: Served::start(serve_command(&scratch, flags), &scratch.path("lab")), scratch }
    }

    /// Kills it first.
    fn restart(self, flags: &str) -> Self {
        let Lab { served, scratch } = self;
        drop(served);
        Lab::open(scratch, flags)
    }

    #[track_caller]
    fn teach(&self, route: &str, body: Value) -> Answer {
        self.api(&self.token, route, body.to_string())
    }

    /// Each team's name is its public name too.
    fn enrol_named(&self, roster: impl AsRef<[u8]>) -> Vec<String> {
        let tokens = self.enrol(roster);
        for team in self.teach("GET /teams", json!({})).json()["teams"].as_array().unwrap() {
            let route = format!("PUT /teams/{}", team["id"]);
            self.teach(&route, json!({ "public_name": team["name"] })).is(200);
        }
        tokens
    }

    /// For a route of the whole course.
    #[track_caller]
    fn run_course(&self, route: &str, body: Value) -> Answer {
        self.send(&self.token, &route.replacen(' ', " /api/v1", 1), body.to_string())
    }

    /// Gives their token.
    fn add_staff(&self, name: &str, role: &str) -> String {
        let added =
            self.teach("POST /members", json!({ "name": name, "role": role })).is(200).json();
        added["members"][0]["token"].as_str().unwrap().into()
    }

    /// The number of the team with this name.
    fn team(&self, name: &str) -> Value {
        let teams = self.teach("GET /teams", json!({})).json()["teams"].take();
        teams.as_array().unwrap().iter().find(|team| team["name"] == name).unwrap()["id"].clone()
    }

    /// Grades the class, and gives each team's points.
    #[track_caller]
    fn points(&self) -> Value {
        let results = self.finish("POST /grading", json!({}));
        assert_eq!(results["failure"], Value::Null);
        let rows = results["grading"]["grades"].as_array().unwrap().iter();
        Value::Object(
            rows.map(|row| (row["name"].as_str().unwrap().into(), row["points"].clone())).collect(),
        )
    }

    /// Kills it, and gives its files.
    fn stop(self) -> Scratch {
        self.scratch
    }

    /// Gives the cookie of a new session.
    #[track_caller]
    fn sign_in(&self, body: Value) -> String {
        self.api("", "POST /session", body.to_string()).is(200).cookie()
    }

    /// As one of the lab's own pages asks.
    fn browse(&self, cookie: &str, route: &str, body: Value) -> Answer {
        let headers = [("cookie", cookie), ("sec-fetch-site", "same-origin")];
        self.try_send(route, &headers, body.to_string().as_bytes()).unwrap()
    }

    fn finished_ladder(&self) -> Value {
        self.wait_for("GET /ladder", |ladder| ladder["pending"] == 0)
    }

    /// Starts grading or the final, and waits for its end.
    #[track_caller]
    fn finish(&self, route: &str, body: Value) -> Value {
        self.teach(route, body).is(202);
        self.wait_for("GET /results", |results| results["running"].is_null())
    }

    /// Each team, with the keys of its members.
    fn people(&self) -> Vec<String> {
        let teams = self.teach("GET /teams", json!({})).json()["teams"].take();
        let of_team = |team: &Value| {
            let members = team["members"].as_array().unwrap().iter();
            let keys = members.map(|member| member["key"].as_str().unwrap());
            format!("{}: {}", team["name"].as_str().unwrap(), Vec::from_iter(keys).join(" + "))
        };
        teams.as_array().unwrap().iter().map(of_team).collect()
    }

    #[track_caller]
    fn set_sheet(&self, name: &str, text: &str) {
        self.api(&self.token, &format!("PUT /sheets/{name}"), text).is(200);
    }

    /// Grades the class, and gives each student's cell of this Canvas export after the import.
    #[track_caller]
    fn cells(&self, gradebook: &str) -> Vec<String> {
        self.set_sheet("gradebook", gradebook);
        assert_eq!(self.finish("POST /grading", json!({}))["failure"], Value::Null);
        let filled = self.teach("GET /results/gradebook.csv", json!({})).is(200).text();
        crate::support::imported(gradebook, &filled)
    }

    fn save_export(&self) {
        self.scratch.write("export.zip", self.teach("GET /export.zip", json!({})).is(200).body);
    }
}

impl Answer {
    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.text().contains(text), "no {text:?} in:\n{:.3000}", self.text());
        self
    }

    fn cookie(&self) -> String {
        self.header("set-cookie").split(';').next().unwrap().into()
    }

    fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}

/// For a state that no route can bring about.
fn change_database(scratch: &Scratch, sql: &str) {
    let database = rusqlite::Connection::open(scratch.path("lab/lab.sqlite")).unwrap();
    database.execute_batch(sql).unwrap();
}

/// A built-in bot with a section of its own, so that it is another file.
fn variant(game: Game, name: &str, mark: &str) -> Vec<u8> {
    let wasm = tank_core::bots::builtin_wasm(game, name).unwrap();
    [wasm, &[0, mark.len() as u8 + 1, mark.len() as u8], mark.as_bytes()].concat()
}

fn tank(name: &str, mark: &str) -> Vec<u8> {
    variant(Game::Tank, name, mark)
}

/// A Canvas export of these ids and names, out of 100 points.
fn gradebook(students: &[(u32, &str)]) -> String {
    let rows = students.iter().map(|(id, name)| format!("{name},{id},s{id},1,\n"));
    "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,100\n".to_owned()
        + &String::from_iter(rows)
}

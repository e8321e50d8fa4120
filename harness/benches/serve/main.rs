//! The server's figures in docs/development/performance.md, on loopback. Run it on a quiet machine:
//!
//! `cargo bench --bench serve [-- classic beacons grade course]`

#[path = "../../../tests/server/client.rs"]
mod client;
#[path = "../common/mod.rs"]
mod common;
mod course;
mod grade;
#[path = "../../../tests/server/solutions.rs"]
mod solutions;

use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use client::Served;
use serde_json::{Value, json};
use tank_games::Game;

const SCRIPTS: [&str; 2] = [
    include_str!("../../../tests/python/bots/chase.py"),
    include_str!("../../../tests/python/bots/rich.py"),
];
const MODULES: [&str; 3] = ["hunter", "kiter", "tracker"];
const BROWSING: Duration = Duration::from_secs(30);
/// For each team that is at work: how often it looks at a page, and how often it presses Run.
const PAGE_EVERY: Duration = Duration::from_millis(2_500);
const RUN_EVERY: Duration = Duration::from_secs(30);
const NEW_VERSIONS: usize = 20;
/// After this long, the ladder is reported as it is.
const MOST_WAITING: Duration = Duration::from_secs(400);

/// Gives the file of a team's version. No two are one file.
type Class = fn(usize, usize) -> Vec<u8>;

fn beacons_bot(team: usize, version: usize) -> Vec<u8> {
    format!("# {team}.{version}\n{}", common::beacons_student(team)).into()
}

/// Every other one is a script.
fn classic_bot(team: usize, version: usize) -> Vec<u8> {
    let mark = format!("{team}.{version}");
    if team.is_multiple_of(2) {
        let script = SCRIPTS[team / 2 % 2].replace("150", &(120 + team % 75).to_string());
        return format!("# {mark}\n{script}").into();
    }
    let wasm =
        tank_core::bots::builtin_wasm(Game::Tank, MODULES[team % 3]).expect("it is built in");
    [wasm, &[0, mark.len() as u8 + 1, mark.len() as u8], mark.as_bytes()].concat()
}

#[derive(Default)]
struct Times(Mutex<Vec<f64>>);

impl Times {
    /// From when it was due, so that a queue in the client counts too.
    fn take<T>(&self, due: Instant, work: impl FnOnce() -> T) -> T {
        sleep(due.saturating_duration_since(Instant::now()));
        let result = work();
        self.0.lock().unwrap().push(due.elapsed().as_secs_f64());
        result
    }

    fn show(self, what: &str, target: &str) {
        let mut times = self.0.into_inner().unwrap();
        times.sort_by(f64::total_cmp);
        let [median, high, most] =
            [50, 95, 100].map(|percent| 1e3 * times[((times.len() - 1) * percent).div_ceil(100)]);
        println!(
            "{what}: median {median:.0} ms, 95% {high:.0} ms, most {most:.0} ms of {} ({target})",
            times.len()
        );
    }
}

fn show_pending(server: &Served) {
    let ladder = server.api(&server.token, "GET /ladder", "").json();
    println!("pairings still to play: {}", ladder["pending"]);
}

fn standings(ladder: &Value) -> impl Iterator<Item = &Value> {
    ladder["standings"].as_array().unwrap().iter()
}

fn run_request(code: &str) -> String {
    json!({ "code": code, "opponent": "random" }).to_string()
}

/// Every team hands in, evenly over the last minute before a deadline.
fn rush(server: &Served, tokens: &[String], bot: Class) {
    let (began, receipts) = (Instant::now(), Times::default());
    let deadline = jiff::Timestamp::now() + Duration::from_secs(60);
    let body = json!({ "time": format!("{deadline:.0}").trim_end_matches('Z'), "zone": "UTC" });
    server.api(&server.token, "PUT /deadline", body.to_string()).is(200);
    let hand_in = |team: usize| {
        let due = began + Duration::from_secs(59).mul_f64(team as f64 / tokens.len() as f64);
        let answer = receipts.take(due, || server.hand_in(&tokens[team], bot(team, 1)));
        answer.is(201).json()["late"] == false
    };
    let on_time = scope(|scope| {
        let uploads =
            Vec::from_iter((0..tokens.len()).map(|team| scope.spawn(move || hand_in(team))));
        uploads.into_iter().map(|upload| usize::from(upload.join().unwrap())).sum::<usize>()
    });
    println!("on time in the last minute: {on_time} of {} (target: all)", tokens.len());
    receipts.show("a receipt", "no target");
    let ended = Instant::now();
    let ranked = |ladder: &Value| standings(ladder).filter(|row| row["example"] == false).count();
    let ladder = server.wait_for("GET /ladder", |ladder| {
        sleep(Duration::from_millis(400));
        ranked(ladder) == tokens.len() || ended.elapsed() > MOST_WAITING
    });
    let seconds = ended.elapsed().as_secs_f64();
    println!("{} ranked {seconds:.0} s after the last receipt", ranked(&ladder));
}

/// At most 150 teams are at work at once: a lab room, or a tenth of a very large class.
fn work(server: &Served, tokens: &[String], bot: Class) {
    let (began, pages, runs, at_work) =
        (Instant::now(), Times::default(), Times::default(), tokens.len().min(150));
    let instructors = Times::default();
    scope(|scope| {
        scope.spawn(|| {
            let team = server.api(&server.token, "GET /teams", "").json()["teams"][0]["id"].take();
            let of_lab =
                ["class", "ladder", "class/people", "class/grades", &format!("class/teams/{team}")]
                    .map(|page| format!("{}/{page}", server.base()));
            let pages = [&of_lab[..], &["/labs", "/grades", "/log"].map(String::from)].concat();
            for (turn, page) in (1..2 * BROWSING.as_secs()).zip(pages.iter().cycle()) {
                let due = began + Duration::from_millis(500 * turn);
                instructors
                    .take(due, || server.send(&server.token, &format!("GET {page}"), ""))
                    .is(200);
            }
        });
        for (team, token) in tokens.iter().enumerate().take(at_work) {
            let (pages, runs, share) = (&pages, &runs, team as f64 / at_work as f64);
            let turns = move |every: Duration| {
                (0..(BROWSING.div_duration_f64(every) as u32))
                    .map(move |turn| began + every * turn + every.mul_f64(share))
            };
            scope.spawn(move || {
                for (turn, due) in turns(PAGE_EVERY).enumerate() {
                    let page = ["ladder", "workbench", "versions"][(team + turn) % 3];
                    pages.take(due, || server.page(token, &format!("/{page}"))).is(200);
                }
            });
            scope.spawn(move || {
                let body = run_request(&String::from_utf8(bot(2 * team, 9)).unwrap());
                for due in turns(RUN_EVERY) {
                    let answer = runs.take(due, || server.api(token, "POST /runs", &body));
                    assert!(answer.is(200).json()["page"].is_string());
                }
            });
        }
    });
    pages.show("a page", "target: 95% under 100 ms");
    instructors.show("a page of the instructor's", "target: 95% under 100 ms");
    runs.show("Run", "target: 95% under 1,000 ms");
    show_pending(server);
}

fn new_versions(server: &Served, tokens: &[String], bot: Class) {
    let (began, ranks) = (Instant::now(), Times::default());
    for (team, token) in
        tokens.iter().enumerate().take(NEW_VERSIONS).take_while(|_| began.elapsed() < MOST_WAITING)
    {
        ranks.take(Instant::now(), || {
            let sha256 = server.hand_in(token, bot(team, 2)).is(201).json()["sha256"].take();
            let is_ranked = |ladder: &Value| standings(ladder).any(|row| row["sha256"] == sha256);
            let ladder = server.wait_for("GET /ladder", |ladder| {
                is_ranked(ladder) || began.elapsed() > 2 * MOST_WAITING
            });
            if !is_ranked(&ladder) {
                println!(
                    "a version got no rank, so its time below is only how long it was awaited"
                );
            }
        });
    }
    ranks.show(
        "from upload to a provisional rank",
        "target: 95% under 5,000 ms, or 10,000 with beacons",
    );
    show_pending(server);
}

/// A lab of a shipped contest, with its teams' tokens. It ends when the folder is dropped.
fn start(contest: &str, teams: usize) -> (Served, Vec<String>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let contest = format!("{}/../tournaments/{contest}.toml", env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_harness"));
    command.args(["serve", "lab", "--jobs", "2", "--contest", &contest]);
    command.current_dir(&folder).stderr(Stdio::null());
    let server = Served::start(command, &folder.path().join("lab"));
    let rows = String::from_iter((0..teams).map(|team| format!("team-{team},{}\n", 1_000 + team)));
    let tokens = server.enrol(format!("team,member\n{rows}"));
    // Python is compiled once for a machine, and not in a class's last minute.
    server.api(&tokens[0], "POST /runs", run_request(SCRIPTS[0])).is(200);
    (server, tokens, folder)
}

fn measure(contest: &str, teams: usize, bot: Class) {
    println!("{teams} teams");
    let (server, tokens, _folder) = start(contest, teams);
    rush(&server, &tokens, bot);
    work(&server, &tokens, bot);
    new_versions(&server, &tokens, bot);
    if let Some(megabytes) = common::peak_mb(server.process.id()) {
        println!("peak memory: {megabytes:.0} MB (target: under 1,500)");
    }
}

fn main() -> anyhow::Result<()> {
    let sections: [(&str, fn()); 4] = [
        ("classic", || measure("classic", 2_000, classic_bot)),
        ("beacons", || measure("beacons", 400, beacons_bot)),
        ("grade", grade::run),
        ("course", course::run),
    ];
    common::run_sections(&sections, &[], |section| {
        section();
        Ok(())
    })
}

//! Makes the pages that `browser/*.test.js` open in Chromium.

use std::process::Command;

use tank_core::report::{self, MatchGroup};

use super::entrants::{MARKUP, MARKUP_NAME, enter, filler, labeller, talkative};
use super::viewer::mirror_match;
use crate::support::{HARNESS, Ran, Scratch, has, has_python, repo, runs};

const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

pub fn find_browser(left_out: &str) -> Option<std::path::PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut places =
        std::env::split_paths(&folders).flat_map(|folder| BROWSERS.map(|name| folder.join(name)));
    let browser = places.find(|place| place.is_file());
    let has_packages = repo("tests/pages/node_modules/playwright-core").is_dir();
    let is_ready = has(browser.is_some(), "Chromium", left_out)
        && has(runs("node", &["--version"]), "node", left_out)
        && has(has_packages, "playwright-core (`npm ci` in tests/pages)", left_out);
    browser.filter(|_| is_ready)
}

/// Runs a test file on the pages that `make` writes.
fn in_browser(test_file: &str, make: impl FnOnce(&Scratch)) {
    let left_out = format!("tests/pages/browser/{test_file}");
    let Some(browser) = find_browser(&left_out) else { return };
    let scratch = Scratch::new();
    make(&scratch);
    run_test_file(test_file, &browser, &scratch);
}

/// The test finds its files in `scratch`.
pub fn run_test_file(test_file: &str, browser: &std::path::Path, scratch: &Scratch) {
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec"]).arg(repo("tests/pages/browser").join(test_file));
    node.env("PAGES", scratch.path("")).env("CHROMIUM", browser).env("HARNESS", HARNESS);
    node.env("HARNESS_CACHE_DIR", scratch.path("cache"));
    print!("{}", Ran::of(&mut node).exits(0).stdout);
}

/// Writes `NAME.html`, and what `replay --json` says of the same match as `NAME.json`.
fn replay(scratch: &Scratch, name: &str, arguments: &str) {
    scratch.run(&format!("match {arguments} --out saved.json")).exits(0);
    let replay = scratch.run(&format!("replay saved.json --html {name}.html --json")).exits(0);
    scratch.write(&format!("{name}.json"), replay.stdout);
}

/// Writes the run folder `NAME`, and what `tournament --json` says of it as `NAME.json`.
fn contest(scratch: &Scratch, name: &str, flags: &str) {
    let run = scratch.run(&format!("tournament entries --seed 7 --out {name} --json {flags}"));
    scratch.write(&format!("{name}.json"), run.exits(0).stdout);
}

#[test]
fn the_viewer_works() {
    in_browser("viewer.test.js", |scratch| {
        let unlucky = "[rules.tank]\nslow_percent = 60\nglance_percent = 90\n";
        scratch.write("unlucky.toml", unlucky);
        enter(
            scratch,
            &[("seeker", "snark/halver"), ("a", "atlas/forgetful"), ("b", "atlas/greedy")],
        );
        replay(scratch, "duel", "hunter random --seed 7 --contest unlucky.toml");
        replay(scratch, "hunt", "entries/seeker.wasm --at 8,2 --seed 7");
        replay(scratch, "atlas", "entries/a.wasm entries/b.wasm --seed 7");
        let markup = mirror_match(MARKUP, MARKUP, talkative(MARKUP));
        scratch.write("markup.json", serde_json::to_string(&report::replay_json(&markup)).unwrap());
        scratch.write("markup.html", report::viewer(&markup).unwrap());
        scratch
            .write("full.html", report::viewer(&mirror_match("full", "7", filler(1, 1))).unwrap());
    });
}

#[test]
fn the_viewer_is_easy_to_read_and_to_steer() {
    in_browser("reading.test.js", |scratch| {
        scratch.write("labeller.wasm", labeller());
        scratch.write("faulty.wasm", talkative("a line of the log"));
        enter(
            scratch,
            &[("a", "atlas/random"), ("b", "atlas/greedy"), ("seeker", "snark/stepper")],
        );
        replay(scratch, "labels", "labeller.wasm random --seed 7 --max-ticks 400");
        replay(scratch, "crash", "faulty.wasm sitter --seed 7");
        replay(scratch, "crashes", "faulty.wasm faulty.wasm --seed 7 --preset beacons");
        replay(scratch, "atlas", "entries/a.wasm entries/b.wasm --seed 7");
        replay(scratch, "hunt", "entries/seeker.wasm --at 8,2 --seed 7");
    });
}

#[test]
fn a_python_bots_traceback_and_overruns_read_well() {
    const SLOW: &str = "import tank

def think():
    for _ in range(9000): pass

def maneuver():
    think()
";
    const SCRIPT: &str = "import tank

def closing_speed(distance_at_the_start, distance_now, ticks_left):
    return abs(distance_at_the_start - distance_now) + distance_now / ticks_left + 1

def maneuver():
    print('tick', tank.tick())
    closing_speed(300, 200, 7 - tank.tick())
";
    if has_python("tests/pages/browser/python.test.js") {
        in_browser("python.test.js", |scratch| {
            scratch.write("bot.py", SCRIPT);
            replay(scratch, "crash", "bot.py sitter --seed 7");
            scratch.write("slow.py", SLOW);
            replay(scratch, "slow", "sitter slow.py --seed 7 --max-ticks 40");
        });
    }
}

#[test]
fn the_debuggers_page_needs_no_server_and_small_screens_hide_nothing() {
    const SLOW: &str = "import tank\ndef maneuver():\n    for _ in range(30_000): pass\n";
    const COUNTER: &str = "import tank
total = 0
def add(amount):
    global total
    total += amount
def maneuver():
    print('tick', tank.tick())
    if tank.tick() % 5 == 0:
        add(tank.tick())
    tank.move(tank.EAST)
    1 / (60 - tank.tick())
";
    if has_python("tests/pages/browser/debugger.test.js") {
        in_browser("debugger.test.js", |scratch| {
            let save_page = |name: &str, words: &str| {
                let mut command =
                    scratch.command(&Vec::from_iter(words.split(' ').chain(["--watch"])));
                let ran = Ran::of(command.env("BROWSER", "true").env("TMPDIR", scratch.path("")))
                    .exits(0);
                std::fs::rename(
                    ran.stderr.trim().rsplit_once("open ").unwrap().1,
                    scratch.path(name),
                )
                .unwrap();
            };
            scratch.write("counter.py", COUNTER);
            scratch.write("slow.py", SLOW);
            save_page("debug.html", "debug counter.py sitter --seed 7 --tick 10");
            save_page("spar.html", "spar sitter hunter --since tracker");
            replay(scratch, "crash", "counter.py sitter --seed 7");
            replay(scratch, "slow", "seeker slow.py --seed 7 --preset beacons --max-ticks 45");
        });
    }
}

#[test]
fn a_gallery_leads_through_its_matches() {
    in_browser("gallery.test.js", |scratch| {
        let group = |heading: &str, seeds: std::ops::Range<u32>| {
            let played = |seed: u32| {
                let replay =
                    mirror_match(&format!("bot-{seed}"), &seed.to_string(), talkative("hi"));
                (format!("Match {seed}: {heading}"), replay)
            };
            MatchGroup { heading: heading.into(), matches: seeds.map(played).collect() }
        };
        let groups = [group("hunter", 1..3), group("nobody", 0..0), group(MARKUP, 3..51)];
        let page = report::gallery(MARKUP, &groups).unwrap();
        assert!(report::is_viewer(&page));
        scratch.write("gallery.html", page);
        scratch.write("empty.html", report::gallery("No losses", &[]).unwrap());
    });
}

/// As Moodle names them. The first two hand in the same file, and so tie.
const STUDENTS: [(&str, &str); 6] = [
    ("Student With A Long Double-Barrelled Family Name_1234567", "kiter"),
    ("Student With A Long Double-Barrelled Family Name_1234568", "kiter"),
    ("Student With A Long Single Family Name_1234567", "tracker"),
    ("Student With A Long Single Family Name_1234568", "spinner"),
    ("Student 001_77", "random"),
    ("Studentwhosenamehasnospaceinitatallandgoesonandonandon_78", "sitter"),
];

#[test]
fn long_names_are_whole_or_at_least_apart() {
    in_browser("names.test.js", |scratch| {
        let hand_in = |student: &str, bot: &str| {
            // A section of its own makes an example a student's file.
            let wasm =
                [std::fs::read(repo(&format!("bots/{bot}.wasm"))).unwrap(), vec![0, 2, 1, b'a']]
                    .concat();
            scratch.write(&format!("entries/{student}_assignsubmission_file/bot.wasm"), wasm);
        };
        STUDENTS.into_iter().for_each(|(student, bot)| hand_in(student, bot));
        contest(scratch, "classic", "--real-names --matches 6");
        contest(scratch, "beacons", "--real-names --matches 2 --preset beacons --max-ticks 200");
        for number in 10..28 {
            hand_in(&format!("Another Student With A Long Name_12345{number}"), "kiter");
        }
        contest(scratch, "tied", "--real-names --matches 2 --max-ticks 300");
    });
}

#[test]
fn links_and_the_history_lead_where_they_did() {
    in_browser("links.test.js", |scratch| {
        let bots = [("a%20b", "hunter"), ("a b", "tracker"), ("100%", "random"), ("z", "spinner")];
        enter(scratch, &bots);
        contest(scratch, "before", "--matches 6");
        contest(scratch, "hidden", "--matches 6 --pseudonyms");
        contest(scratch, "late", "--matches 6");
        enter(scratch, &[("late", "kiter")]);
        contest(scratch, "late", "--matches 6");
        enter(scratch, &[("a b", "kiter")]);
        contest(scratch, "changed", "--matches 6");
        for number in 1..=40 {
            enter(scratch, &[(&format!("student-{number:02}"), bots[number % bots.len()].1)]);
        }
        contest(scratch, "class", "--matches 2 --max-ticks 150");
        // On a single seed, one seat may have the better start.
        contest(scratch, "seats", "--matches 16");
    });
}

#[test]
fn the_viewer_and_the_site_show_the_beacons_rules() {
    in_browser("beacons.test.js", |scratch| {
        scratch.write(
            "lab.toml",
            "[rules.tank]\npreset = 'beacons'\nbeacon_min = -4\nmax_ticks = 500\n",
        );
        replay(scratch, "duel", "pathfinder appraiser --seed 7 --contest lab.toml");
        scratch.write(&format!("entries/{MARKUP_NAME}.wasm"), crate::tank::builtin("pathfinder"));
        scratch.write("entries/second.wasm", crate::tank::builtin("seeker"));
        scratch.write("entries/faulty.wasm", talkative(MARKUP));
        contest(scratch, "run", "--contest lab.toml --matches 2");
    });
}

#[test]
fn the_site_and_the_projector_show_the_finals() {
    in_browser("finals.test.js", |scratch| {
        enter(scratch, &[("best", "kiter"), ("one", "hunter"), ("twin", "hunter")]);
        enter(scratch, &[("fourth", "random"), ("last", "sitter")]);
        contest(scratch, "run", "--matches 40 --finals 3 --finals-matches 8000");
    });
}

#[test]
fn the_site_works() {
    in_browser("site.test.js", |scratch| {
        let tanks = ["kiter", "hunter", "tracker", "spinner", "random"];
        enter(scratch, &[("-dash", "kiter"), (MARKUP_NAME, "hunter"), ("team/é #1%", "tracker")]);
        scratch.write("entries/faulty.wasm", talkative(MARKUP));
        enter(scratch, &[("first", "snark/halver"), ("second", "snark/stepper")]);
        enter(scratch, &[("one", "atlas/greedy"), ("other", "atlas/forgetful")]);
        contest(scratch, "small", "--game tank --matches 10");
        contest(scratch, "snark", "--game snark");
        contest(scratch, "atlas", "--game atlas --matches 2");
        for number in 5..=150 {
            enter(scratch, &[(&format!("student-{number:03}"), tanks[number % tanks.len()])]);
        }
        contest(scratch, "class", "--game tank --matches 2 --max-ticks 150 --pseudonyms");
    });
}

//! Makes the pages that `browser/*.test.js` open in Chromium.

use std::process::Command;

use tank_core::report;

use super::entrants::{MARKUP, MARKUP_NAME, enter, filler, talkative};
use super::viewer::mirror_match;
use crate::support::{HARNESS, Ran, Scratch, has, repo, runs};

const BROWSERS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

fn find_browser(left_out: &str) -> Option<std::path::PathBuf> {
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
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec"]).arg(repo(&left_out));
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

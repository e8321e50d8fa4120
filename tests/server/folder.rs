//! The server's folder: one server at a time, and backups.

use super::*;

#[test]
fn later_starts_keep_the_rules_the_seeds_and_the_token() {
    let lab = Lab::start(CONTEST);
    let (token, ladder, contest) =
        (lab.token.clone(), lab.finished_ladder(), lab.scratch.read("lab/contest.toml"));
    lab.scratch.run("serve lab --listen 127.0.0.1:0").exits(2).says("another server is using lab");
    let taken = lab.url.trim_start_matches("http://");
    lab.scratch.run(&format!("serve other --listen {taken}")).exits(2).says("cannot listen");
    #[cfg(unix)]
    for (file, mode) in [("lab", 0o700), ("lab/instructor.token", 0o600)] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&lab.scratch.path(file).metadata().unwrap())
                & 0o777,
            mode
        );
    }
    let lab = lab.restart("--contest contest.toml");
    assert_eq!(
        (&lab.token, lab.finished_ladder(), lab.scratch.read("lab/contest.toml")),
        (&token, ladder.clone(), contest.clone())
    );

    lab.scratch.write("lab/contest.toml", contest.replace("max_ticks = 300", "max_ticks = 1"));
    assert_eq!(lab.restart("").finished_ladder()["standings"][0]["wins"], 0);
}

#[test]
fn a_start_that_cannot_work_says_why_and_keeps_nothing() {
    let scratch = Scratch::new();
    scratch.write("mine/notes.txt", "mine");
    scratch.write("public.toml", "seed = 'practice'");
    scratch.write("sheets.toml", "overrides = 'overrides.csv'");
    scratch.write("empty.toml", "[rubric]\nadmitted = 0\npassed = 0");
    for (args, cause) in [
        ("mine", "no server's folder"),
        ("lab --public-url https://example.edu/lab", "without a path"),
        ("lab --contest public.toml", "the public one"),
        ("lab --contest sheets.toml", "upload the sheets"),
        ("lab --contest empty.toml", "gives no points"),
    ] {
        scratch.run(&format!("serve {args} --listen 127.0.0.1:0")).exits(2).says(cause);
    }
    // It is refused before any port is opened.
    scratch.run("serve mine --listen 0.0.0.0:0").exits(2).says("give the public URL");
    Lab::open(scratch, "").send("", "GET /healthz", "").is(200);
}

#[test]
fn a_backup_made_while_it_runs_can_be_served() {
    let lab = Lab::start(CONTEST);
    let red = lab.enrol(TWO_TEAMS).remove(0);
    lab.hand_in(&red, tank("hunter", "own")).is(201);
    let (ladder, copy) = (lab.finished_ladder(), Scratch::new());
    let back_up = |to: &str| lab.scratch.run(&format!("serve lab --back-up-to '{to}'"));
    back_up(copy.path("lab").to_str().unwrap()).exits(0);
    back_up(copy.path("lab").to_str().unwrap()).exits(2).says("exists already");
    back_up("lab/inside").exits(2).says("elsewhere");
    lab.hand_in(&red, tank("sitter", "later")).is(201);

    let restored = Lab::open(copy, "");
    assert_eq!(restored.finished_ladder(), ladder);
    assert!(restored.api(&red, "GET /submissions/1/file", "").body == tank("hunter", "own"));
}

#[test]
fn a_backup_has_a_whole_final_or_none() {
    let lab = Lab::start(GRADED);
    let tokens = lab.enrol(TWO_TEAMS);
    lab.hand_in(&tokens[0], tank("tracker", "own")).is(201);
    lab.hand_in(&tokens[2], tank("sitter", "own")).is(201);
    let back_up = || {
        let copy = Scratch::new();
        lab.scratch
            .run(&format!("serve lab --back-up-to '{}'", copy.path("lab").display()))
            .exits(0);
        copy
    };
    // This is what a final that is under way has written.
    lab.scratch.write("lab/final/results.bin", "half");
    assert!(!back_up().path("lab/final").exists());

    lab.finish("POST /final", json!({}));
    let graded = Lab::open(back_up(), "").finish("POST /grading", json!({ "extra_credit": true }));
    assert_eq!(graded["failure"], Value::Null);
}

//! The server's folder: one server at a time, a full disk, and backups.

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
    assert!(!lab.scratch.read("log").contains("differs"));
    lab.scratch.write("contest.toml", "game = 'snark'");
    let lab = lab.restart("--contest contest.toml");
    assert!(lab.scratch.read("log").contains("differs"));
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
    scratch.write("empty.toml", "[rubric]\nadmitted = 0\npassed = 0");
    for (args, cause) in [
        ("mine", "no server's folder"),
        ("lab --public-url https://example.edu/lab", "without a path"),
        ("lab --contest public.toml", "the public one"),
        ("lab --contest empty.toml", "gives no points"),
    ] {
        scratch.run(&format!("serve {args} --listen 127.0.0.1:0")).exits(2).says(cause);
    }
    Lab::open(scratch, "").send("", "GET /healthz", "").is(200);
}

#[test]
#[cfg(unix)]
fn a_file_that_the_disk_does_not_take_gets_no_receipt_and_harms_nothing() {
    let lab = Lab::start(CONTEST);
    let red = lab.enrol(TWO_TEAMS).remove(0);
    lab.hand_in(&red, crate::support::tank("")).is(201);
    let Lab { served, scratch } = lab;
    drop(served);
    // A limit on the size of files stands in for a full disk, which only root could make.
    let mut limited = Command::new("bash");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 2048; exec \"$0\" serve lab \"$@\"",
        crate::support::HARNESS,
    ]);
    limited
        .current_dir(scratch.path(""))
        .env("HARNESS_CACHE_DIR", crate::support::shared_cache())
        .env("HARNESS_PYTHON_RUNTIME", "");
    limited.stderr(std::process::Stdio::null());
    let lab = Lab { served: Served::start(limited, &scratch.path("lab")), scratch };
    let section = [&[0, 0x80, 0x80, 0x80, 0x01, 0][..], &vec![0; (1 << 21) - 1]].concat();
    let large = [crate::support::tank(""), section].concat();
    lab.hand_in(&red, &large).is(507).says("disk is full");
    assert_eq!(lab.api(&red, "GET /submissions", "").json()["counting"], 1);
    assert_eq!(lab.restart("").hand_in(&red, &large).is(201).json()["number"], 2);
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

//! Changing a lab's contest after its first start.

use super::*;

#[track_caller]
fn is_refused(scratch: &Scratch, flags: &str, cause: &str) {
    scratch.run(&format!("serve lab --jobs 1 --listen 127.0.0.1:0 {flags}")).exits(2).says(cause);
}

#[test]
fn another_contest_file_is_refused_and_changes_nothing() {
    let scratch = Lab::start(CONTEST).stop();
    let stored = scratch.read("lab/contest.toml");
    for other in
        ["game = 'snark'".into(), CONTEST.replace("300", "301"), CONTEST.replace("secret", "other")]
    {
        scratch.write("other.toml", other);
        is_refused(&scratch, "--contest other.toml", "differs from this lab's own");
    }
    assert_eq!(scratch.read("lab/contest.toml"), stored);
}

#[test]
fn an_edit_that_would_give_wrong_grades_is_refused() {
    let lab = Lab::start(CONTEST);
    lab.hand_in(&lab.enrol(TWO_TEAMS)[0], tank("sitter", "own")).is(201);
    let ladder_seed = lab.teach("GET /ladder", json!({})).json()["seed"].take();
    let scratch = lab.stop();
    let stored = scratch.read("lab/contest.toml");
    for (old, new, cause) in [
        ("[rules.tank]", "[rules.tank]\npreset = 'beacons'", "slow_percent = 10.0"),
        ("game = \"tank\"", "game = 'snark'", "have written bots for tank"),
        ("the-secret-seed", "practice", "the public one"),
        ("the-secret-seed", ladder_seed.as_str().unwrap(), "the ladder's"),
        ("game =", "overrides = 'mine.csv'\ngame =", "upload the sheets"),
    ] {
        scratch.write("lab/contest.toml", stored.replace(old, new));
        is_refused(&scratch, "", cause);
    }
    scratch.write("lab/contest.toml", stored);
    Lab::open(scratch, "");
}

#[test]
fn a_preset_or_a_game_changes_where_nothing_holds_against_it() {
    let scratch = Lab::start("matches = 2\n[rules.tank]\npreset = 'beacons'").stop();
    let stored = scratch.read("lab/contest.toml");
    scratch.write(
        "lab/contest.toml",
        stored.replace("[rules.tank]", "[rules.tank]\npreset = 'classic'"),
    );
    is_refused(&scratch, "", "walls = 16");

    scratch.write("lab/contest.toml", "seed = 'kept'\n[rules.tank]\npreset = 'beacons'");
    let scratch = Lab::open(scratch, "").stop();
    scratch.write("lab/contest.toml", "seed = 'kept'\ngame = 'snark'");
    assert_eq!(Lab::open(scratch, "").teach("GET /ladder", json!({})).json()["game"], "snark");
}

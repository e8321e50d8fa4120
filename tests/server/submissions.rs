//! Handing in, the deadline, and the limits.

use super::*;
use crate::support::Ran;

#[test]
fn each_version_has_a_receipt_and_a_refused_file_changes_nothing() {
    let lab = Lab::start(CONTEST);
    let [red, teammate, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let files = [tank("hunter", "first"), tank("sitter", "second")];
    for (number, (token, file)) in (1..).zip([red, teammate].into_iter().zip(&files)) {
        let receipt = lab.hand_in(token, file).is(201).json();
        assert_eq!(
            [&receipt["number"], &receipt["sha256"], &receipt["late"]],
            [&json!(number), &json!(tank_arena::sha256_hex(file)), &json!(false)]
        );
        receipt["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    }
    lab.hand_in(red, b"\0asm, but cut").is(422).says("WebAssembly");
    lab.hand_in(red, variant(Game::Snark, "halver", "")).is(422).says("plays snark");
    lab.api(red, "POST /submissions?filename=bot.rs", "fn main() {}")
        .is(400)
        .says(".py, .java or .wasm");
    lab.hand_in(red, vec![0; (8 << 20) + 1]).is(413).says("limit");
    // A failure of the host is no verdict on the file.
    lab.hand_in(red, "import tank").is(503).says("no Python");
    assert_eq!(lab.api(red, "GET /submissions", "").json()["counting"], 2);

    assert_eq!(lab.api(red, "POST /submissions/1/restore", "").is(201).json()["number"], 3);
    assert_eq!(lab.api(teammate, "GET /submissions/3/file", "").is(200).body, files[0]);
    lab.api(blue, "GET /submissions/1/file", "").is(404);
    assert_eq!(lab.hand_in(blue, &files[0]).is(201).json()["number"], 1);
}

#[test]
fn a_late_version_is_kept_and_played_but_counts_only_without_another_or_with_an_extension() {
    let lab = Lab::start(CONTEST);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let on_time = lab.hand_in(red, tank("hunter", "")).json();
    let second = on_time["time"].as_str().unwrap()[..19].to_owned();
    lab.teach("PUT /deadline", json!({ "time": second, "zone": "Mars/Olympus" }))
        .is(400)
        .says("no time zone");
    lab.teach("PUT /deadline", json!({ "time": second, "zone": "UTC" })).is(200);
    std::thread::sleep(std::time::Duration::from_secs(1));
    let late = lab.hand_in(red, tank("sitter", "")).is(201).json();
    assert_eq!([&late["late"], &late["counting"]], [&json!(true), &json!(1)]);
    assert_eq!(lab.hand_in(blue, tank("tracker", "")).json()["counting"], 1);
    let played = lab.api(red, "POST /scrimmages", r#"{"opponent": "random"}"#).is(200).json();
    assert_eq!(played["bots"][0]["sha256"], late["sha256"]);

    let exported = || {
        lab.save_export();
        let grades = lab
            .scratch
            .run("grade export.zip --contest lab/contest.toml --matches 2 --json")
            .exits(0)
            .json()["grades"]
            .take();
        [0, 1].map(|at| (grades[at]["sha256"] == late["sha256"], grades[at]["late"] == true))
    };
    assert_eq!(exported(), [(false, true), (false, false)]);
    lab.api(red, "PUT /team", r#"{"extension": "2999-01-01T00:00"}"#).is(403);
    lab.teach("PUT /teams/1", json!({ "extension": "2001-01-01T00:00" }))
        .is(400)
        .says("after the deadline");
    lab.teach("PUT /teams/1", json!({ "extension": "2999-01-01T00:00" })).is(200);
    assert_eq!(exported(), [(false, true), (true, false)]);
}

#[test]
fn a_time_with_a_slip_in_its_year_is_refused() {
    let lab = Lab::start(CONTEST);
    lab.enrol(TWO_TEAMS);
    lab.teach("PUT /deadline", json!({ "time": "2027-03-01T23:59", "zone": "UTC" })).is(200);
    for year in ["27", "0027", "227", "1027", "3027", "-2027", "20277"] {
        let time = format!("{year}-03-01T23:59");
        lab.teach("PUT /deadline", json!({ "time": time, "zone": "UTC" }))
            .is(400)
            .says("2027-03-01T23:59");
        lab.teach("PUT /teams/1", json!({ "extension": time })).is(400);
    }
}

#[test]
fn a_team_past_its_rate_is_told_when_to_return_and_no_other_is_held_up() {
    let lab = Lab::start(CONTEST);
    let [red, teammate, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let refused = (0..100)
        .map(|_| lab.hand_in(red, b"\0"))
        .find(|answer| answer.status != 422)
        .unwrap()
        .is(429);
    assert!((1..=61).contains(&refused.header("retry-after").parse().unwrap()));
    lab.hand_in(teammate, tank("sitter", "")).is(429).says("30 uploads a minute");
    lab.api(red, "GET /submissions", "").is(200);
    lab.hand_in(blue, tank("sitter", "")).is(201);
}

#[test]
fn a_teams_stored_versions_have_a_limit() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol(TWO_TEAMS)[0];
    let padded = |number: u8| {
        // A custom section of 8,000,000 bytes, with an empty name.
        let section = [&[0, 0x80, 0xa4, 0xe8, 0x03, 0][..], &vec![number; 7_999_999]].concat();
        [crate::support::tank(""), section].concat()
    };
    (0..16).for_each(|number| _ = lab.hand_in(red, padded(number)).is(201));
    lab.hand_in(red, padded(16)).is(413).says("128 MiB");
    lab.api(red, "POST /submissions/1/restore", "").is(201);
}

#[test]
fn submit_hands_in_to_a_url() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol(TWO_TEAMS)[0];
    lab.scratch.write("my bot & co.wasm", tank("hunter", ""));
    lab.scratch.write("empty.wasm", "");
    let submit = |token: &str, args: &[&str]| {
        let mut command = lab.scratch.command(&[&["submit"], args].concat());
        Ran::of(command.env("HARNESS_TOKEN", token).env("NO_PROXY", "127.0.0.1"))
    };
    submit(red, &["my bot & co.wasm", "--to", &lab.url]).exits(0).says("version  1");
    let link = format!("{}/sign-in#{red}", lab.url);
    let receipt = submit("", &["my bot & co.wasm", "--to", &link, "--json"]).exits(0).json();
    assert_eq!([&receipt["number"], &receipt["filename"]], [&json!(2), &json!("my bot & co.wasm")]);
    submit(red, &["empty.wasm", "--to", &lab.url]).exits(1).says("an empty file");
    submit(red, &["hunter", "--to", &lab.url]).exits(1).says("built-in");
    submit("", &["empty.wasm", "--to", &lab.url]).exits(2).says("HARNESS_TOKEN");
    submit("wrong", &["empty.wasm", "--to", &lab.url]).exits(2).says("token is wrong or old");
    submit("", &["empty.wasm", "--to", "folder"]).exits(2).says("--name TEAM");
}

#[test]
fn a_large_upload_with_a_wrong_token_hears_why() {
    Lab::start(CONTEST).hand_in("wrong", vec![0; 8 << 20]).is(401).says("not signed in");
}

#[test]
fn a_zip_of_several_files_is_handed_in_as_one_bot() {
    let Some(lab) = Lab::with_python("") else { return };
    let red = &lab.enrol("team,member\nred,1")[0];
    let upload = |files: &[(&str, &str)]| {
        lab.api(red, "POST /submissions?filename=mine.ZIP", crate::support::zip_of(files))
    };
    let main = ("p/bot.py", "import tank\nfrom brain.aim import maneuver\n");
    let aim = ("p/brain/aim.py", "import tank\ndef maneuver():\n    1 / 0\n");
    let receipt = upload(&[main, aim, ("p/notes.txt", "")]).is(201).json();
    assert_eq!(receipt["crash"]["file"], "brain/aim.py", "{receipt}");
    assert!(lab.api(red, "GET /submissions/1/file", "").is(200).text().contains("1 / 0"));

    let bots = [("a.py", "import tank\ndef maneuver(): pass"), ("b.py", aim.1)];
    upload(&bots).is(422).says("two bots, a.py and b.py");
    upload(&[main]).is(422).says("No module named 'brain'");
    lab.api(red, "POST /submissions?filename=mine.zip", "no zip").is(422);
}

//! Handing in, and what the folder keeps.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use serde_json::Value;
use tank_arena::sha256_hex;

use crate::support::{Scratch, repo, tank};

/// With the empty folder `subs`.
fn with_folder() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("subs")).unwrap();
    scratch
}

/// Writes `N.wasm`, which differs for each `number`.
fn bot(scratch: &Scratch, number: usize) -> Vec<u8> {
    let wasm = tank(&format!("(call $move (i32.const {number}))"));
    scratch.write(&format!("{number}.wasm"), &wasm);
    wasm
}

fn names_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = scratch.path(folder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

fn bytes(scratch: &Scratch, name: &str) -> Vec<u8> {
    fs::read(scratch.path(name)).unwrap()
}

fn receipt(scratch: &Scratch, version: &str) -> Value {
    serde_json::from_str(&scratch.read(&format!("subs/.submissions/{version}.json"))).unwrap()
}

#[test]
fn the_folder_records_the_receipt_and_hides_earlier_versions() {
    let scratch = with_folder();
    let (first, second) = (bot(&scratch, 1), bot(&scratch, 2));
    scratch.run("submit 1.wasm --to subs --name Team-A").exits(0);
    let ran = scratch.run("submit 2.wasm --to subs --name Team-A").exits(0);

    let recorded = receipt(&scratch, "team-a.0002");
    assert_eq!(recorded["sha256"], sha256_hex(&second));
    let time = recorded["time"].as_str().unwrap();
    let age =
        jiff::Timestamp::now().as_second() - time.parse::<jiff::Timestamp>().unwrap().as_second();
    assert!((0..3600).contains(&age), "{time}");
    ran.says(&sha256_hex(&second)).says(time).says("team-a.0001.wasm");
    assert_eq!(bytes(&scratch, "subs/Team-A.wasm"), second);
    assert_eq!(bytes(&scratch, "subs/.submissions/team-a.0001.wasm"), first);

    scratch.run("submit 1.wasm --to subs --name team-b").exits(0);
    let run = scratch.run("tournament subs --matches 2 --max-ticks 5 --json").exits(0).json();
    let standings = run["standings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(standings.iter().map(|row| &row["name"])), ["Team-A", "team-b"]);
}

#[test]
fn a_refused_bot_changes_nothing() {
    let scratch = with_folder();
    let wasm = bot(&scratch, 1);
    scratch.write("notes.wasm", "fn main() {}");
    scratch.run("submit notes.wasm --to subs --name a").exits(1).says("source code");
    assert!(names_in(&scratch, "subs").is_empty());
    scratch
        .run("submit 1.wasm --to sbus/lab1 --name a")
        .exits(2)
        .says("there is no folder sbus/lab1");
    assert!(!scratch.path("sbus").exists());

    scratch.run("submit 1.wasm --to subs --name a").exits(0);
    let before = names_in(&scratch, "subs/.submissions");
    for refused in ["notes.wasm", "hunter", "1.wasm --game snark"] {
        scratch
            .run(&format!("submit {refused} --to subs --name a"))
            .exits(1)
            .says("still in place");
    }
    assert_eq!(
        scratch.run("submit hunter --to subs --name a --json").exits(1).json()["submitted"],
        false
    );
    scratch.run("submit missing.wasm --to subs --name a").exits(2);
    scratch.run("submit 1.wasm --to 1.wasm --name a").exits(2).says("is a file");
    assert_eq!(
        (bytes(&scratch, "subs/a.wasm"), names_in(&scratch, "subs/.submissions")),
        (wasm, before)
    );
}

#[test]
fn a_bot_that_faults_is_taken_with_a_warning() {
    let scratch = with_folder();
    scratch.write("crash.wasm", tank("unreachable"));
    let ran = scratch
        .run("submit crash.wasm --to subs --name a")
        .exits(0)
        .says("harness check crash.wasm");
    assert!(ran.stdout.contains("CRASHED  at tick 1"), "{}", ran.stdout);
    assert_eq!(
        scratch.run("submit crash.wasm --to subs --name a --json").json()["faults"][0]["tick"],
        1
    );
}

#[test]
fn a_name_cannot_leave_the_folder_or_clash_in_case() {
    let scratch = with_folder();
    bot(&scratch, 1);
    scratch.run("submit 1.wasm --to subs --name Zoë").exits(0);
    for name in ["../out", "a/b", ".submissions", "random"] {
        scratch.run(&format!("submit 1.wasm --to subs --name {name}")).exits(2).says("team's name");
    }
    scratch.run("submit 1.wasm --to subs --name ZOË").exits(2).says("--name Zoë");
    assert_eq!(names_in(&scratch, ""), ["1.wasm", "subs"]);
    assert_eq!(names_in(&scratch, "subs"), [".submissions", "Zoë.wasm"]);
}

#[test]
fn simultaneous_submissions_lose_nothing() {
    const RIVALS: usize = 8;
    let scratch = with_folder();
    let bots: BTreeSet<Vec<u8>> = (1..=RIVALS).map(|number| bot(&scratch, number)).collect();
    let start = |number: usize, team: &str| {
        let args = ["submit", &format!("{number}.wasm"), "--to", "subs", "--name", team];
        scratch.command(&args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    let mut running: Vec<_> = (1..=RIVALS).map(|number| start(number, "a")).collect();
    running.extend([start(1, "b"), start(2, "B")]);
    let succeeded: Vec<bool> =
        running.iter_mut().map(|child| child.wait().unwrap().success()).collect();
    assert_eq!(succeeded[..RIVALS], [true; RIVALS]);
    assert_ne!(succeeded[RIVALS], succeeded[RIVALS + 1]);

    let kept = |number: usize| {
        let wasm = bytes(&scratch, &format!("subs/.submissions/a.{number:04}.wasm"));
        assert_eq!(receipt(&scratch, &format!("a.{number:04}"))["sha256"], sha256_hex(&wasm));
        wasm
    };
    assert_eq!((1..=RIVALS).map(kept).collect::<BTreeSet<_>>(), bots);
    assert_eq!(bytes(&scratch, "subs/a.wasm"), kept(RIVALS));
    assert_eq!(names_in(&scratch, "subs").len(), 3);
}

#[test]
fn a_bot_that_was_copied_in_by_hand_is_kept_too() {
    let scratch = with_folder();
    bot(&scratch, 1);
    scratch.write("subs/a.wasm", "by hand");
    scratch.run("submit 1.wasm --to subs --name a").exits(0);
    assert_eq!(scratch.read("subs/.submissions/a.0001.wasm"), "by hand");
    assert_eq!(
        ["a.0001", "a.0002"].map(|name| receipt(&scratch, name)["origin"].take()),
        ["found", "submitted"]
    );
}

#[test]
fn a_version_1_folder_goes_on_and_a_newer_one_is_left_alone() {
    let scratch = with_folder();
    let stored = repo("tests/fixtures/submissions-v1");
    for entry in walkdir::WalkDir::new(&stored) {
        let path = entry.unwrap().into_path();
        if let Ok(bytes) = fs::read(&path) {
            scratch
                .write(&format!("subs/{}", path.strip_prefix(&stored).unwrap().display()), bytes);
        }
    }
    bot(&scratch, 1);
    scratch.run("submit 1.wasm --to subs --name Team-A").exits(0).says("team-a.0002.wasm");
    assert_eq!(receipt(&scratch, "team-a.0003")["origin"], "submitted");

    scratch.write("subs/.submissions/team-a.0003.json", r#"{"version": 2}"#);
    scratch.run("submit 1.wasm --to subs --name Team-A").exits(2).says("newer harness");
    scratch.write("subs/.submissions/team-a.0003.json", "damaged");
    scratch.run("submit 1.wasm --to subs --name Team-A").exits(0);
}

#[test]
#[cfg(unix)]
fn links_in_the_folder_are_not_followed() {
    let scratch = with_folder();
    bot(&scratch, 1);
    let outside = scratch.write("outside/precious", "mine");
    for (folder, link, target) in [
        ("a", "team.wasm", &outside),
        ("b", ".submissions", &scratch.path("outside")),
        ("c", ".submissions/lock", &outside),
    ] {
        let link = scratch.path(folder).join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
        scratch.run(&format!("submit 1.wasm --to {folder} --name team")).exits(2);
    }
    assert_eq!(
        (scratch.read("outside/precious"), names_in(&scratch, "outside").len()),
        ("mine".into(), 1)
    );
}

#[test]
#[cfg(unix)]
fn a_strict_umask_locks_nobody_out_of_a_shared_folder() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = with_folder();
    bot(&scratch, 1);
    fs::set_permissions(scratch.path("subs"), PermissionsExt::from_mode(0o1777)).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        r#"umask 077; "$0" submit 1.wasm --to subs --name a"#,
        crate::support::HARNESS,
    ]);
    crate::support::Ran::of(shell.current_dir(scratch.path("")).env("HARNESS_CACHE_DIR", ""))
        .exits(0);
    let mode =
        |name| scratch.path("subs").join(name).metadata().unwrap().permissions().mode() & 0o7777;
    let names = [".submissions", ".submissions/lock", ".submissions/a.0001.json", "a.wasm"];
    assert_eq!(names.map(mode), [0o1777, 0o666, 0o640, 0o640]);
}

#[test]
#[cfg(target_os = "linux")]
fn classmates_cannot_read_each_others_bots() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    use crate::support::{HARNESS, Ran, has, runs};
    let scratch = Scratch::new();
    let is_root = scratch.path("").metadata().unwrap().uid() == 0;
    if !has(is_root || runs("sudo", &["-n", "true"]), "root or sudo", "a test of several users") {
        return;
    }
    bot(&scratch, 1);
    fs::copy(HARNESS, scratch.path("harness")).unwrap();
    for name in ["", "1.wasm", "harness"] {
        fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let shell = |script: &str| {
        Ran::of(std::process::Command::new("sh").args(["-c", script]).current_dir(scratch.path("")))
    };
    let as_student = |user: u32, command: &str| {
        let sudo = if is_root { "" } else { "sudo -n" };
        shell(&format!(
            "{sudo} setpriv --reuid {user} --regid {user} --clear-groups env -u TMPDIR HARNESS_CACHE_DIR= {command}"
        ))
    };
    const SUBMIT: &str = "./harness submit 1.wasm --to subs --name a";
    shell("install -d -m 1777 subs").exits(0);
    let refused = as_student(61001, SUBMIT).exits(2).says("from your classmates").stderr;
    assert!(names_in(&scratch, "subs").is_empty());
    shell(refused.split_once("to run:").unwrap().1).exits(0);

    as_student(61001, SUBMIT).exits(0);
    as_student(61001, SUBMIT).exits(0);
    for file in ["subs/a.wasm", "subs/.submissions/a.0001.wasm"] {
        as_student(61002, &format!("cat {file}")).exits(1).says("Permission denied");
        assert_eq!(
            scratch.path(file).metadata().unwrap().gid(),
            scratch.path("subs").metadata().unwrap().gid()
        );
    }
    as_student(61002, SUBMIT).exits(2).says("only they may replace it");
    as_student(61002, &SUBMIT.replace("name a", "name b")).exits(0);
}

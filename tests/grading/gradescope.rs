//! `--gradescope`, and the autograder zip.

use super::*;

const SEED: &str = "the-master-seed";

fn results(scratch: &Scratch) -> Value {
    let results: Value = serde_json::from_str(&scratch.read("results/results.json")).unwrap();
    assert_eq!(results["output_format"], "text");
    results
}

fn grade(scratch: &Scratch, submission: &str) -> Ran {
    scratch.run(&format!(
        "grade {submission} --seed {SEED} --matches 40 --gradescope results/results.json"
    ))
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_zip_grades_a_good_a_broken_and_a_missing_submission() {
    let scratch = Scratch::new();
    scratch.write("rubric.toml", fixture("rubric.toml"));
    scratch
        .run("autograder --wasm-only --contest rubric.toml")
        .exits(0)
        .says("10 points")
        .says("could be guessed");
    let file = std::fs::File::open(scratch.path("autograder.zip")).unwrap();
    ::zip::ZipArchive::new(file).unwrap().extract(scratch.path("source")).unwrap();
    let shell = |script: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).current_dir(scratch.path(""));
        Ran::of(shell.env("HARNESS_CACHE_DIR", crate::support::shared_cache())).exits(0)
    };
    shell("cp source/run_autograder . && bash source/setup.sh");
    let graded = || {
        shell("./run_autograder");
        results(&scratch)
    };

    assert_eq!(graded()["score"], 0.0);
    scratch.write("submission/bot.wasm", "fn main() {}");
    let broken = graded();
    assert_eq!(broken["score"], 0.0);
    assert!(broken["tests"][0]["output"].as_str().unwrap().contains("not WebAssembly"));
    scratch.write("submission/bot.wasm", tank("tracker", 0));
    let good = graded();
    assert_eq!(good["score"], 7.5);
    let scores =
        good["tests"].as_array().unwrap().iter().map(|test| test["score"].as_f64().unwrap());
    assert_eq!(scores.sum::<f64>(), 7.5);

    shell("rm source/harness && printf '#!/bin/sh\\nexit 9' > source/harness");
    assert!(graded().get("score").is_none());
}

#[test]
fn the_autograder_needs_a_linux_program_and_spares_other_zips() {
    let scratch = Scratch::new();
    scratch.write("harness.exe", "MZ");
    scratch.run("autograder --binary harness.exe").exits(2).says("not a Linux program");
    scratch.write("class.zip", zip(&[("a.wasm", vec![])]));
    scratch.run("autograder --out class.zip").exits(2).says("is no autograder");
}

#[test]
fn nothing_that_a_student_sees_comes_from_the_seed() {
    let scratch = Scratch::new();
    let smuggle = "(local $at i32) (i64.store (i32.const 0) \
        (i64.or (i64.and (call $random) (i64.const 0x0f0f0f0f0f0f0f0f)) (i64.const 0x4040404040404040))) \
        (call $panic (i32.const 0) (i32.const 8))";
    scratch.write("submission/bot.wasm", crate::support::tank(smuggle));
    let ran = grade(&scratch, "submission --json").exits(0);
    assert!(!ran.stdout.contains(SEED) && !ran.stderr.contains(SEED));
    let seen = scratch.read("results/results.json");
    assert!(seen.contains("harness match") && seen.contains("at tick 1"), "{seen}");
    scratch.run("grade submission --seed another --matches 40 --gradescope results/results.json");
    assert_eq!(scratch.read("results/results.json"), seen);
}

#[test]
fn a_submission_changes_no_rule_and_is_never_built() {
    let scratch = Scratch::new();
    scratch.write("submission/bot.wasm", builtin("snark", "halver"));
    scratch.write("submission/contest.toml", "game = 'snark'");
    grade(&scratch, "submission").exits(0).says("it plays snark, not tank");
    assert_eq!(results(&scratch)["score"], 0.0);

    let project = Scratch::new();
    project.run("new .").exits(0);
    grade(&project, ".").exits(0).says("only source code");
    assert!(!project.path("target").exists());
}

#[test]
fn an_instructors_mistake_is_no_zero_and_shows_no_seed() {
    let scratch = Scratch::new();
    scratch.write("lab.toml", format!("seed = {SEED}"));
    grade(&scratch, "submission --contest lab.toml").exits(2);
    assert!(results(&scratch).get("score").is_none());
    assert!(!scratch.read("results/results.json").contains(SEED));
}

/// Gradescope accepts it, since each test has a score, and shows the student no total.
#[track_caller]
fn assert_is_no_zero(results: &Value, cause: &str) {
    let tests = results["tests"].as_array().unwrap();
    assert!(
        results.get("score").is_none()
            && tests.iter().all(|test| test["score"] == 0 && test["max_score"] == 0),
        "{results}"
    );
    assert!(tests.iter().any(|test| test["visibility"] == "hidden"), "{results}");
    for output in [&results["output"], &results["tests"][0]["output"]] {
        let output = output.as_str().unwrap();
        assert!(output.contains("not a zero") && output.contains(cause), "{output}");
    }
}

#[test]
fn a_flag_changes_nothing_that_the_student_sees() {
    let scratch = Scratch::new();
    scratch.write("submission/bot.wasm", builtin("tank", "tracker"));
    let ran = grade(&scratch, "submission").exits(0);
    assert!(ran.stdout.contains("the unchanged example tracker"));
    let mut flagged = results(&scratch);
    let extra = flagged.as_object_mut().unwrap().remove("extra_data").unwrap();
    assert_eq!(extra["flag"], "the unchanged example tracker");
    assert_eq!(flagged["stdout_visibility"], "hidden");
    assert!(
        flagged["tests"].as_array().unwrap().iter().all(|test| test["visibility"] == "visible")
    );
    assert!(!flagged.to_string().contains("unchanged"));
}

#[test]
fn a_match_that_never_ends_gets_a_result_that_is_no_zero() {
    let scratch = Scratch::new();
    scratch.write("submission/bot.wasm", crate::support::tank("(loop $ever (br $ever))"));
    grade(&scratch, "submission --fuel 1000000000000 --time-limit 1").exits(2).says("--time-limit");
    assert_is_no_zero(&results(&scratch), "within 1 second");
}

fn request(bot: &'static str) -> tank_core::grade::BotRequest {
    tank_core::grade::BotRequest {
        entry: tank_core::class::Entry::of_bot(
            bot,
            tank_core::bots::Source::Builtin(bot).read(None).unwrap(),
        ),
        contest: Default::default(),
        seed: tank_games::Seed::new(SEED),
        sandbox: crate::support::sandbox(),
    }
}

#[test]
fn short_of_time_only_matches_that_cannot_change_the_points_are_left_out() {
    struct Late;
    impl tank_core::progress::Progress for Late {
        fn time_used(&self) -> Option<f64> {
            Some(0.9)
        }
    }
    for (bot, passes) in [("sitter", false), ("tracker", true)] {
        let [whole, short] = [&() as &dyn tank_core::progress::Progress, &Late].map(|progress| {
            tank_core::grade::grade_submission(&request(bot), progress, |_| ()).unwrap()
        });
        assert_eq!(short.report.grades[0].points, whole.report.grades[0].points);
        let played = &short.report.grades[0].lab.judgement;
        assert_eq!((played.passed, played.matches + played.unplayed), (passes, 1_000));
        let deciding = if passes { played.wins } else { played.matches - played.wins };
        assert_eq!(deciding, if passes { 750 } else { 251 });
        let results = tank_core::grade::gradescope::results(&short, Vec::new());
        assert!(results.get("leaderboard").is_none() && results.to_string().contains("left out"));
    }
}

#[test]
fn a_submission_that_cannot_be_opened_shows_why_and_is_no_zero() {
    let mut submission =
        tank_core::grade::grade_submission(&request("tracker"), &(), |_| ()).unwrap();
    let (grade, reason) =
        (&mut submission.report.grades[0], "it has a password; zip it without one");
    (grade.points, grade.lab.status) = (None, tank_core::grade::Status::NotGraded);
    grade.lab.rejection = Some(tank_core::bots::Rejection::Unopened(reason.into()));
    assert_is_no_zero(&tank_core::grade::gradescope::results(&submission, Vec::new()), reason);
    assert_is_no_zero(&tank_core::grade::gradescope::not_graded(), "did not finish");
}

#[test]
fn the_zip_has_the_time_limit_only_if_one_is_given() {
    let scratch = Scratch::new();
    scratch.write("program", [&b"\x7fELF"[..], &[0; 14], &[0x3e, 0]].concat());
    scratch.write("autograder.zip", "");
    for (flag, line) in
        [("", "--jobs 1 \\\n"), ("--time-limit 900", "--jobs 1 --time-limit 900 \\\n")]
    {
        scratch.run(&format!("autograder --binary program {flag}")).exits(0);
        let file = std::fs::File::open(scratch.path("autograder.zip")).unwrap();
        let mut zip = ::zip::ZipArchive::new(file).unwrap();
        assert!(
            std::io::read_to_string(zip.by_name("run_autograder").unwrap()).unwrap().contains(line)
        );
    }
}

#[test]
fn a_sound_bot_in_zips_that_are_not_opened_is_told_the_fix() {
    let scratch = Scratch::new();
    let mut packed = zip(&[("bot.wasm", tank("tracker", 0))]);
    for _ in 0..4 {
        packed = zip(&[("inner.zip", packed)]);
    }
    scratch.write("submission/bot.zip", packed);
    grade(&scratch, "submission").exits(2).says("nested");
    assert_is_no_zero(&results(&scratch), "hand in the bot alone");
}

#[test]
fn a_student_with_two_bots_is_asked_to_hand_in_one() {
    let scratch = Scratch::new();
    scratch.write("submission/a_old.wasm", worth(20));
    scratch.write("submission/bot.wasm", worth(100));
    grade(&scratch, "submission");
    assert_is_no_zero(&results(&scratch), "a_old.wasm");
    assert!(results(&scratch).to_string().contains("Hand in one bot"), "{}", results(&scratch));

    scratch.write("submission/a_old.wasm", builtin("tank", "sitter"));
    grade(&scratch, "submission").exits(0);
    assert_eq!(results(&scratch)["score"], 100.0);
}

//! What a tournament says, and that it is true.

use serde_json::json;
use tank_core::matches::MatchResult;
use tank_core::tournament::Run;
use tank_games::Seed;

use super::{builtin, class, class_of, column, contents};
use crate::support::{Scratch, module, tank};

#[test]
fn the_number_of_jobs_changes_no_byte() {
    let scratch = class();
    let play = |jobs| {
        scratch
            .run(&format!("tournament class --seed 7 --json --jobs {jobs} --out run-{jobs}"))
            .exits(0)
    };
    let (one, eight) = (play(1), play(8));
    assert_eq!(one.stdout, eight.stdout);
    assert_eq!(one.stdout, scratch.read("run-1/standings.json"));
    assert_eq!(contents(&scratch.path("run-1")), contents(&scratch.path("run-8")));
    assert_eq!(one.json()["matches"], 300);
    one.says("The bots that cost the most time");
}

#[test]
fn a_pairing_is_the_sum_of_its_matches_played_alone() {
    for (game, a, b) in [("tank", "hunter", "kiter"), ("atlas", "greedy", "random")] {
        let scratch = class_of(game, &[a, b]);
        let run =
            scratch.run("tournament class --seed 7 --matches 4 --out run --json").exits(0).json();
        let (mut wins, mut losses) = (0, 0);
        for number in 0..4 {
            let (seed, seat) = (Seed::new("7").series(number / 2), number % 2);
            let (first, second) = if seat == 0 { (a, b) } else { (b, a) };
            let command = format!("match class/{first}.wasm class/{second}.wasm --seed {seed}");
            let alone = scratch.run(&format!("{command} --out alone.json --json")).exits(0).json();
            scratch.run(&format!("replay run {b} {a} --match {number} --out again.json")).exits(0);
            assert_eq!(scratch.read("alone.json"), scratch.read("again.json"));
            wins += u32::from(alone["winner"] == seat);
            losses += u32::from(alone["winner"] == 1 - seat);
        }
        let draws = 4 - wins - losses;
        assert_eq!(
            run["pairings"],
            json!([{"a": a, "b": b, "wins": wins, "draws": draws, "losses": losses}])
        );
    }
}

#[test]
fn bad_bots_hurt_only_themselves_and_ratings_stay_finite() {
    let scratch = class_of("tank", &["hunter"]);
    scratch.write("class/traps.wasm", tank("unreachable"));
    scratch.write("class/loops.wasm", tank("(loop (br 0))"));
    scratch.write("class/notes.wasm", "not wasm");
    let ran = scratch.run("tournament class --seed 7 --matches 6 --fuel 2000 --json").exits(0);
    let run = ran.says("Skipped: notes.wasm").json();
    let standings = &run["standings"];
    assert_eq!(column(standings, "name"), json!(["hunter", "loops", "traps"]));
    assert_eq!(column(standings, "score"), json!([1.0, 0.5, 0.0]));
    assert_eq!(column(standings, "faults"), json!([0, 0, 12]));
    assert_eq!(column(&run["skipped"], "file"), json!(["notes.wasm"]));
    assert_eq!(standings[0]["overruns"], 0);
    assert_eq!(standings[1]["overruns"].as_u64().unwrap() + 6, run["ticks"]);
    for row in standings.as_array().unwrap() {
        let [low, rating, high] =
            ["rating_low", "rating", "rating_high"].map(|key| row[key].as_f64().unwrap());
        assert!(0.0 < low && low < rating && rating < high && high < 3_000.0, "{row}");
    }
}

#[test]
fn twins_share_a_rank_and_are_marked() {
    let scratch = class_of("tank", &["hunter", "sitter"]);
    scratch.write("class/twin.wasm", builtin("tank", "hunter"));
    let command = "tournament class --seed 7 --matches 20 --out run";
    let standings = &scratch.run(&format!("{command} --json")).exits(0).json()["standings"];
    assert_eq!(column(standings, "rank"), json!([1, 1, 3]));
    assert_eq!(column(standings, "too_close_to_next"), json!([true, false, false]));
    assert_eq!(standings[0]["rating"], standings[1]["rating"]);
    scratch.run(command).exits(0).says("1  ~  hunter").says("Cannot be told from the bot below");
}

/// The names and ranks of tanks that fault in these ticks, as black and as blue. The later fault wins.
fn ranking(bots: &[(&str, u32, u32)]) -> serde_json::Value {
    let scratch = Scratch::new();
    for &(name, black, blue) in bots {
        let when = format!("(select (i32.const {blue}) (i32.const {black}) (call $id))");
        let code = format!("(if (i32.eq (call $tick) {when}) (then unreachable))");
        scratch.write(&format!("class/{name}.wasm"), tank(&code));
    }
    let run = scratch.run("tournament class --matches 2 --max-ticks 9 --json").exits(0).json();
    json!(["name", "rank"].map(|key| column(&run["standings"], key)))
}

#[test]
fn equal_scores_are_parted_by_their_own_matches_then_wins_then_faults() {
    // a and b are level in points, wins and faults, but b took 1.5 points of the 2 between them.
    let by_meeting = ranking(&[("a", 3, 2), ("b", 2, 99), ("c", 1, 3), ("d", 1, 2)]);
    assert_eq!(by_meeting, json!([["b", "a", "c", "d"], [1, 2, 3, 4]]));
    // All have 2 points; c has them from two wins, and the others from a win and two draws.
    let by_wins = ranking(&[("a", 1, 99), ("b", 99, 1), ("c", 2, 2)]);
    assert_eq!(by_wins, json!([["c", "a", "b"], [1, 2, 2]]));
    // a and b differ only in that a faults three times, and b twice.
    let by_faults = ranking(&[("a", 2, 2), ("b", 1, 99), ("c", 99, 2)]);
    assert_eq!(by_faults, json!([["c", "b", "a"], [1, 2, 3]]));
}

#[test]
fn snark_ranks_by_kills_then_shots() {
    let scratch = class_of("snark", &["halver", "stepper"]);
    scratch.write("class/twin.wasm", builtin("snark", "halver"));
    scratch.write("class/broken.wasm", module(&[], r#"(func (export "hunt") unreachable)"#));
    let run = scratch.run("tournament class --out run --json").exits(0).json();
    let standings = &run["standings"];
    assert_eq!(column(standings, "name"), json!(["halver", "twin", "stepper", "broken"]));
    assert_eq!(column(standings, "rank"), json!([1, 1, 3, 4]));
    assert_eq!(column(standings, "faults"), json!([0, 0, 0, 100]));
    assert_eq!(["hunts", "kills", "shots"].map(|key| &standings[0][key]), [100, 100, 341]);
    let hunt = scratch.run("replay run halver --match 73 --json").exits(0).json();
    assert_eq!(hunt["snark"], json!([3, 7]));
    scratch.run("replay run halver twin --match 0").exits(2).says("give one name");

    // With shots enough for both to clear the grid, only the shots differ.
    std::fs::rename(scratch.path("class/stepper.wasm"), scratch.path("class/a.wasm")).unwrap();
    let easy = scratch.run("tournament class --shots 20 --json").exits(0).json();
    assert_eq!(column(&easy["standings"], "kills"), json!([100, 100, 100, 0]));
    assert_eq!(column(&easy["standings"], "name"), json!(["halver", "twin", "a", "broken"]));
}

#[test]
fn too_few_bots_get_one_message_and_no_run_folder() {
    let scratch = class_of("tank", &["hunter"]);
    std::fs::create_dir(scratch.path("empty")).unwrap();
    for (entries, message) in
        [("empty", "empty"), ("class", "only one tank bot, hunter"), ("nowhere", "nowhere")]
    {
        let ran = scratch.run(&format!("tournament {entries}")).exits(2).says(message);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{ran:?}");
    }
    scratch.run("tournament class --matches 3").exits(2).says("even number");
    assert!(!scratch.path("results").exists());
}

#[test]
fn a_run_among_the_entries_adds_none() {
    let scratch = class();
    let play = || scratch.run("tournament . --seed 7 --matches 2 --json").exits(0);
    let (first, second) = (play().says("run-001"), play().says("run-002"));
    assert_eq!(first.stdout, second.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn names_stay_text() {
    let scratch = Scratch::new();
    let names = ["=1+1", "Zoë/bot", "a\u{1b}[2J\"b", "team", "Team", "x../y.."];
    for name in names {
        scratch.write(&format!("class/{name}.wasm"), builtin("tank", "hunter"));
    }
    let ran = scratch.run("tournament class --matches 2 --out run").exits(0);
    assert!(!(ran.stdout + &ran.stderr).contains('\u{1b}'));
    let csv = scratch.read("run/standings.csv");
    assert!(csv.starts_with("\u{feff}rank,name,wins,") && csv.contains(",'=1+1,"), "{csv}");
    let json: serde_json::Value =
        serde_json::from_str(&scratch.read("run/standings.json")).unwrap();
    let listed = column(&json["standings"], "name");
    assert!(names.iter().all(|name| listed.as_array().unwrap().contains(&json!(name))));
    scratch.run("replay run Zoe\u{308}/bot Team --match 1 --verify").exits(0).says("Verified");
}

#[test]
fn a_run_stands_alone() {
    let scratch = class();
    scratch.run("tournament class --matches 4 --max-ticks 300 --out run").exits(0);
    std::fs::remove_dir_all(scratch.path("class")).unwrap();
    std::fs::rename(scratch.path("run"), scratch.path("moved")).unwrap();
    scratch.run("replay moved random hunter --match 3").exits(0);
    scratch.run("replay moved random hunter --match 4").exits(2).says("from 0 to 3");
    scratch.run("replay moved random huntr --match 0").exits(2).says("did you mean hunter?");
    scratch.run("replay moved random --match 0").exits(2).says("give both names");
    scratch.run("replay moved random random --match 0").exits(2).says("two different names");
    scratch.run("replay . random hunter --match 0").exits(2).says("not a run folder");

    let run = Run::open(&scratch.path("moved")).unwrap();
    let (forth, back) = (run.pairing(0, Some(2)), run.pairing(2, Some(0)));
    assert!(forth.results().map(MatchResult::reversed).eq(back.results()));
    assert_eq!(forth.tally_by_seat()[0].wins, back.tally_by_seat()[1].losses);

    scratch.write(&format!("moved/bots/{}.wasm", run.bots()[0].sha256), tank(""));
    scratch.run("replay moved random hunter --match 0").exits(2).says("missing or changed");
}

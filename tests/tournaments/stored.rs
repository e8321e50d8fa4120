//! Files of the first release, which every later one must open. They are never made again.

use tank_core::contest::{Contest, Grading};
use tank_core::tournament::{Record, Run};
use tank_games::{AtlasRules, Game, Rules, SnarkRules, TankRules};

use crate::support::{Scratch, repo};

/// The sample run as `run/`, with its `run.json` edited.
fn sample_run(edit: impl Fn(String) -> String) -> Scratch {
    let (scratch, sample) = (Scratch::new(), repo("tests/fixtures/run-1"));
    for file in super::contents(&sample).keys() {
        scratch.write(&format!("run/{file}"), std::fs::read(sample.join(file)).unwrap());
    }
    scratch.write("run/run.json", edit(scratch.read("run/run.json")));
    scratch
}

#[test]
fn a_run_of_format_1_opens_with_its_standings() {
    let run = Run::open(&repo("tests/fixtures/run-1")).unwrap();
    let saved: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/run-1/standings.json")).unwrap();
    // Ratings are in it, so this also holds them equal across machines and build profiles.
    assert_eq!(serde_json::to_value(run.standings()).unwrap(), saved["standings"]);
    assert!(
        run.standings()
            .iter()
            .any(|row| matches!(row.record, Record::Duels(duels) if duels.tally.faults > 0))
    );
    assert_eq!(run.roster().disqualified[0].name, "team-d");
    assert_eq!(
        Contest::read(&repo("tests/fixtures/run-1/rules.toml")).unwrap().rules,
        *run.rules()
    );
}

/// A release that changes the engine version must still be able to play this one's matches.
#[test]
fn a_match_of_a_format_1_run_is_played_again() {
    sample_run(|json| json).run("replay run team-a team-b --match 5").exits(0);
}

#[test]
fn another_engines_run_opens_but_is_not_played() {
    let scratch = sample_run(|json| json.replace(r#""engine": 1"#, r#""engine": 999"#));
    assert_eq!(Run::open(&scratch.path("run")).unwrap().standings().len(), 3);
    scratch.run("replay run team-a team-b --match 0").exits(2).says("engine version 999");
    scratch.write("class/a.wasm", super::builtin("tank", "hunter"));
    scratch.write("class/b.wasm", super::builtin("tank", "kiter"));
    scratch
        .run("tournament class --contest run/rules.toml --out run")
        .exits(2)
        .says("engine version 999");
}

#[test]
fn a_newer_or_edited_run_gets_a_clear_error() {
    let newer = sample_run(|json| json.replace(r#""version": 1"#, r#""version": 99"#));
    newer.run("replay run team-a team-b --match 0").exits(2).says("install a newer harness");
    let cut = sample_run(|json| json[..60].into());
    cut.run("replay run team-a team-b --match 0").exits(2).says("damaged");
    let edited = sample_run(|json| json.replace(r#""max_ticks": 500"#, r#""max_ticks": 2"#));
    edited.run("replay run team-a team-b --match 0").exits(2).says("does not end as");
}

#[test]
fn a_contest_file_of_format_1_sets_every_value() {
    let folder = repo("tests/fixtures/contest");
    let contest = Contest::read(&folder.join("version-1.toml")).unwrap();
    let dictionary = Some(vec!["Côte d'Ivoire".into(), "Peru".into()]);
    let rules = Rules {
        memory_mib: 32,
        python_fuel_factor: 10,
        java_fuel_factor: 25,
        languages: Vec::new(),
        tank: TankRules {
            max_ticks: 500,
            fuel: 50_000,
            slow_percent: 12.5,
            glance_percent: 0.0,
            stuck_ticks: 0,
            ..TankRules::default()
        },
        snark: SnarkRules { grid_size: 20, shots: 4, fuel: 1_000_000 },
        atlas: AtlasRules { max_places: 50, fuel: 2_000_000, dictionary },
    };
    let grading = Grading {
        tank_matches: 400,
        tank_win_percent: 80.0,
        snark_kill_percent: 90.0,
        atlas_matches: 60,
        atlas_win_percent: 66.6,
    };
    assert_eq!((contest.rules, contest.grading), (rules, grading));
    assert_eq!(
        (contest.game, contest.matches, contest.qualify),
        (Some(Game::Tank), Some(40), true)
    );
    assert_eq!(
        (contest.entries, contest.teams),
        (Some(folder.join("class.zip")), Some(folder.join("teams.csv")))
    );
    assert_eq!(
        (contest.seed.unwrap().as_str(), contest.disqualified),
        ("spring", vec!["team-d".into()])
    );
}

//! Golden playthroughs, stored replays, and replays that were tampered with.

use serde_json::{Value, json};
use tank_arena::MatchSpec;
use tank_core::bots::load_builtin;
use tank_core::report;
use tank_games::Replay;

use crate::support::{Scratch, arena, repo};

fn stored(game: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/fixtures/puzzles/{game}-replay-v1.json"))).unwrap()
}

fn shown(game: &str, flags: &str) -> crate::support::Ran {
    let scratch = Scratch::new();
    scratch.write("replay.json", stored(game));
    scratch.run(&format!("replay replay.json {flags}")).exits(0)
}

#[test]
fn golden_playthroughs() {
    for game in ["snark", "atlas"] {
        insta::assert_snapshot!(game, shown(game, "").stdout);
        let saved = Replay::from_json(&stored(game)).unwrap();
        let arena = arena(saved.rules.clone());
        let load = |id: &tank_games::BotId| load_builtin(&arena, saved.game(), &id.name).unwrap();
        let bots = Vec::from_iter(saved.bots.iter().map(load));
        let bots = &Vec::from_iter(&bots);
        let fixture = MatchSpec { game: saved.game(), seed: &saved.seed, bots, snark_at: None };
        assert_eq!(
            arena.record(fixture).unwrap().play,
            saved.play,
            "{game} is played otherwise now"
        );
    }
}

#[test]
fn stored_replays_give_the_promised_json() {
    let snark = shown("snark", "--json").json();
    assert_eq!((&snark["snark"], &snark["winner"]), (&json!([3, 7]), &json!(0)));
    assert_eq!(
        snark["shots"][0],
        json!({"x": 4, "y": 4, "hint": "NW", "possible": {"x": [0, 3], "y": [5, 9]}})
    );

    let atlas = shown("atlas", "--json").json();
    assert_eq!(
        (&atlas["opening"], &atlas["scores"]),
        (&json!("basellandschaft"), &json!([35, 460]))
    );
    let turn = |index: usize| {
        ["seat", "action", "place", "points", "statuses"]
            .map(|key| atlas["turns"][index][key].clone())
    };
    assert_eq!(json!(turn(0)), json!([0, "add", "tabasco", 14, ["playing", "playing"]]));
    assert_eq!(json!(turn(8)), json!([0, "fail", null, 0, ["locked_out", "playing"]]));
}

fn edited(game: &str, pointer: &str, value: &Value) -> String {
    let mut document: Value = serde_json::from_str(&stored(game)).unwrap();
    *document.pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = value.clone();
    document.to_string()
}

#[test]
fn an_impossible_record_is_damaged() {
    let cases = [
        ("snark", "/play/snark/grid_size", json!(0)),
        ("snark", "/play/snark/snark/x", json!(10)),
        ("snark", "/play/snark/targets/0/y", json!(10)),
        ("snark", "/play/snark/snark", json!({"x": 4, "y": 4})),
        ("snark", "/outcome/ticks", json!(99)),
        ("atlas", "/play/atlas/opening/key", json!("")),
        ("atlas", "/play/atlas/opening/name", json!("\x1b[2J")),
        ("atlas", "/play/atlas/actions/0/add/points", json!(u32::MAX)),
        ("atlas", "/play/atlas/actions/1", json!("declare")),
        ("atlas", "/play/atlas/actions/8/fail/said", json!("<b>")),
        ("atlas", "/outcome/ticks", json!(0)),
    ];
    for (game, pointer, value) in cases {
        let error = Replay::from_json(&edited(game, pointer, &value)).expect_err(pointer);
        assert!(error.to_string().contains("damaged"), "{pointer}: {error}");
    }
}

#[test]
fn a_difference_is_found_at_its_shot_or_turn() {
    for (game, pointer, tick) in
        [("snark", "/play/snark/targets/1/x", 2), ("atlas", "/play/atlas/actions/2/add/points", 3)]
    {
        let [ours, theirs] = [stored(game), edited(game, pointer, &json!(0))]
            .map(|text| Replay::from_json(&text).unwrap());
        assert_eq!(ours.first_difference(&theirs), Some(tick));
    }
}

fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(keys) => {
            keys.iter().for_each(|(k, v)| pointers(v, format!("{path}/{k}"), found))
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(i, v)| pointers(v, format!("{path}/{i}"), found))
        }
        _ => found.push(path),
    }
}

#[test]
fn whatever_still_opens_after_an_edit_can_be_told() {
    let values = json!([0, 1, 99, u32::MAX, null, "", "é\x1b", "fault", "kill", "both_shot"]);
    for game in ["snark", "atlas"] {
        let (mut leaves, mut opened) = (Vec::new(), 0);
        pointers(&serde_json::from_str(&stored(game)).unwrap(), String::new(), &mut leaves);
        for (pointer, value) in
            leaves.iter().flat_map(|p| values.as_array().unwrap().iter().map(move |v| (p, v)))
        {
            if let Ok(replay) = Replay::from_json(&edited(game, pointer, value)) {
                assert!(!report::story(&replay).contains('\x1b'), "{pointer}");
                assert!(report::replay_json(&replay).contains_key("log"));
                opened += 1;
            }
        }
        assert!(opened > 50, "only {opened} edits opened");
    }
}

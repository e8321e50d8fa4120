//! The rules of Memory Atlas, without a sandbox.

use std::sync::Arc;

use tank_games::atlas::Status::{Declared, LockedOut, Playing};
use tank_games::atlas::{Action, Answer, Dictionary, Failure, Referee, Status};
use tank_games::{AtlasRules, Ending, Seed};

const PLACES: [&str; 8] =
    ["Peru", "Uganda", "Angola", "Asia", "Austria", "Aruba", "Antigua", "Côte d'Ivoire"];

/// A match that opens with Peru.
fn match_of(max_places: u32) -> Referee {
    let dictionary = Arc::new(Dictionary::new(PLACES).unwrap());
    let rules = AtlasRules { max_places, ..AtlasRules::default() };
    (0..)
        .map(|k| Referee::new(&rules, dictionary.clone(), &Seed::new(k.to_string())))
        .find(|referee| referee.last_place().key == "peru")
        .unwrap()
}

/// Plays each word as a turn: `declare`, `fail`, or a place to add after a right recital.
fn play(mut referee: Referee, turns: &str) -> Referee {
    for word in turns.split_whitespace() {
        let recital = referee.sequence().map(|place| format!("{}\n", place.key)).collect();
        let answer = match word {
            "declare" => Answer::Declare,
            "fail" => Answer::Add { recital: String::new(), place: String::new() },
            _ => Answer::Add { recital, place: word.into() },
        };
        let failed = matches!(referee.play(&answer), Action::Fail(_));
        assert_eq!(failed, word == "fail", "{word} in {turns}");
    }
    referee
}

fn after(turns: &str) -> Referee {
    play(match_of(200), turns)
}

#[track_caller]
fn assert_goes_on(turns: &str, statuses: [Status; 2], to_play: usize) {
    let referee = after(turns);
    let standing = referee.standing();
    assert_eq!((referee.result(), standing.statuses, standing.to_play), (None, statuses, to_play));
}

fn judge(recital: &str, place: &str) -> Action {
    after("uganda").play(&Answer::Add { recital: recital.into(), place: place.into() }).clone()
}

#[test]
fn seats_alternate_and_the_opening_scores_for_nobody() {
    assert_eq!(after("").standing().scores, [0, 0]);
    assert_goes_on("", [Playing; 2], 0);
    assert_goes_on("uganda", [Playing; 2], 1);
    assert_goes_on("uganda angola", [Playing; 2], 0);
    let referee = after("uganda angola asia");
    let points = |key| referee.dictionary().points(key);
    assert_eq!(referee.standing().scores, [points("ugandaasia"), points("angola")]);
}

#[test]
fn a_recital_is_compared_by_key_and_needs_no_last_newline() {
    for recital in ["peru\nuganda\n", "peru\nuganda", "PERÚ\r\n U-gan da!\r\n"] {
        assert!(matches!(judge(recital, " ÁSIA\n"), Action::Add { .. }), "{recital:?}");
    }
}

#[test]
fn each_way_to_fail_is_named() {
    let right = "peru\nuganda\n";
    let cases = [
        ("", "asia", r#"recited nothing; the sequence starts with "peru""#),
        ("peru\n", "asia", r#"stopped reciting before place 2, "uganda""#),
        ("uganda\nperu\n", "asia", r#"recited "uganda" as place 1, which is "peru""#),
        ("peru uganda", "asia", r#"recited "peruuganda" as place 1, which is "peru""#),
        ("peru\n\nuganda", "asia", r#"recited "" as place 2, which is "uganda""#),
        (
            "peru\nuganda\nasia",
            "asia",
            r#"recited "asia" as place 3, past the end of the sequence"#,
        ),
        (right, "", "added no place"),
        (right, "Atlantis", r#""atlantis" is not in the dictionary"#),
        (right, "Peru", r#""peru" is already in the sequence"#),
        (right, "cote divoire", r#""cotedivoire" does not start with A"#),
    ];
    for (recital, place, why) in cases {
        let Action::Fail(failure) = judge(recital, place) else { panic!("{why}: it was taken") };
        assert_eq!(failure.to_string(), why);
    }
}

#[test]
fn a_record_keeps_only_the_start_of_a_huge_name() {
    let failure = Failure::Unknown { place: "a".repeat(200) };
    assert_eq!(judge("peru\nuganda", &"a".repeat(100_000)), Action::Fail(failure));
}

#[test]
fn a_failure_locks_out_keeps_the_score_and_adds_nothing() {
    assert_goes_on("uganda angola fail", [LockedOut, Playing], 1);
    let (before, failed) = (after("uganda angola"), after("uganda angola fail"));
    assert_eq!(failed.standing().scores, before.standing().scores);
    assert!(failed.sequence().eq(before.sequence()));
}

#[test]
fn the_other_takes_every_turn_in_a_lock_out_even_when_ahead() {
    assert_goes_on("fail uganda angola asia", [LockedOut, Playing], 1);
}

#[test]
fn a_lock_out_ends_when_the_other_declares() {
    assert_goes_on("fail uganda declare", [Playing, Declared], 0);
}

#[test]
fn failing_while_the_other_is_locked_out_declares() {
    assert_goes_on("fail uganda fail", [Playing, Declared], 0);
}

#[test]
fn failing_after_the_other_has_declared_declares() {
    let referee = after("uganda angola austria asia declare fail");
    assert_eq!(referee.standing().statuses, [Declared; 2]);
    assert_eq!(referee.result(), Some((Some(0), Ending::BothDeclared)));
}

#[test]
fn the_chaser_takes_every_turn_until_it_is_ahead() {
    let chase = "fail uganda antigua declare asia";
    assert_goes_on(chase, [Playing, Declared], 0);
    let referee = after(&format!("{chase} aruba angola"));
    assert_eq!(referee.result(), Some((Some(0), Ending::Overtaken)));
}

#[test]
fn declaring_from_behind_loses_at_once() {
    assert_eq!(after("uganda declare").result(), Some((Some(0), Ending::Overtaken)));
    let ahead_but_locked_out = after("uganda asia fail declare");
    assert_eq!(ahead_but_locked_out.result(), Some((Some(0), Ending::Overtaken)));
}

#[test]
fn a_level_score_does_not_end_the_chase_and_draws() {
    assert_goes_on("declare", [Declared, Playing], 1);
    assert_eq!(after("declare declare").result(), Some((None, Ending::BothDeclared)));
}

#[test]
fn the_place_limit_counts_only_added_places() {
    assert_eq!(play(match_of(2), "uganda fail").result(), None);
    assert_eq!(play(match_of(2), "uganda asia").result(), Some((Some(0), Ending::PlaceLimit)));
}

#[test]
fn a_fault_loses_whatever_the_score_and_two_draw() {
    let mut referee = after("uganda");
    referee.fault(0);
    assert_eq!(referee.result(), Some((Some(1), Ending::Fault)));
    referee.fault(1);
    assert_eq!(referee.result(), Some((None, Ending::Fault)));
}

#[test]
fn a_seat_is_told_only_what_others_added_since_its_last_turn() {
    assert_eq!(after("").new_places(0), "peru\n");
    assert_eq!(after("uganda").new_places(1), "peru\nuganda\n");
    assert_eq!(after("uganda angola").new_places(0), "angola\n");
    assert_eq!(after("uganda fail").new_places(0), "");
    assert_eq!(after("uganda fail angola asia declare").new_places(1), "angola\nasia\n");
}

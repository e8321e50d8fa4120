//! The `atlas_v1` imports.

use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::atlas::{Dictionary, Referee};
use tank_games::{Ending, Game, Play, Replay, Rules, Seed};

use super::{log_of, logged, wat_bot};
use crate::support::arena;

const PLACES: [&str; 6] = ["Peru", "Uganda", "Angola", "Asia", "Austria", "Aruba"];
const DECLARE: &str = "(call $declare)";
const LOG_NEWS: &str = "(call $log (i32.const 0) (call $new_places (i32.const 0) (i32.const 999)))";

/// Matches that open with Peru.
struct Table {
    arena: Arena,
    seed: Seed,
}

impl Table {
    fn new() -> Self {
        Table::with_fuel(Rules::default().atlas.fuel)
    }

    fn with_fuel(fuel: u64) -> Self {
        let mut rules = Rules::default();
        (rules.atlas.dictionary, rules.atlas.fuel) = (Some(PLACES.map(String::from).into()), fuel);
        let dictionary = Dictionary::of(&rules.atlas).unwrap();
        let opens_with_peru = |seed: &Seed| {
            Referee::new(&rules.atlas, dictionary.clone(), seed).last_place().key == "peru"
        };
        let seed = (0..).map(|k| Seed::new(k.to_string())).find(opens_with_peru).unwrap();
        Table { arena: arena(rules), seed }
    }

    /// A bot that runs `each_turn`, then the next piece of `turns`, and declares when there is none.
    fn bot(&self, each_turn: &str, turns: &[String]) -> Bot {
        let branch = |(index, code)| {
            format!("(if (i32.eq (global.get $turn) (i32.const {index})) (then {code} (return)))")
        };
        let branches: String = turns.iter().enumerate().map(branch).collect();
        let count = "(global.set $turn (i32.add (global.get $turn) (i32.const 1)))";
        let code = format!("{count} {each_turn} {branches} {DECLARE}");
        wat_bot(&self.arena, Game::Atlas, &code, "(global $turn (mut i32) (i32.const -1))")
    }

    fn play(&self, first: &Bot, second: &Bot) -> Replay {
        let bots = &[first, second];
        let fixture = MatchSpec { game: Game::Atlas, seed: &self.seed, bots, snark_at: None };
        self.arena.record(fixture).unwrap()
    }

    /// One turn of this code, against a bot that declares.
    fn one_turn(&self, code: String) -> Replay {
        self.play(&self.bot("", &[code]), &self.bot("", &[]))
    }
}

/// Code that passes these bytes to an import, and wipes them from memory.
fn pass(import: &str, text: impl AsRef<[u8]>) -> String {
    let store = |(at, byte)| format!("(i32.store8 (i32.const {}) (i32.const {byte}))", 1_000 + at);
    let (text, start) = (text.as_ref(), "(i32.const 1000)");
    let stores: String = text.iter().enumerate().map(store).collect();
    let length = format!("(i32.const {})", text.len());
    format!(
        "{stores} (call ${import} {start} {length}) (memory.fill {start} (i32.const 0) {length})"
    )
}

fn add(recital: &str, place: &str) -> String {
    pass("recite", recital.replace(' ', "\n")) + &pass("add_place", place)
}

/// Each turn as its seat, and then its place or else its action.
fn turns(replay: &Replay) -> String {
    let Play::Atlas(record) = &replay.play else { panic!("not an Atlas match") };
    let words = record.turns().into_iter();
    Vec::from_iter(words.map(|turn| format!("{}:{}", turn.seat, turn.place.unwrap_or(turn.action))))
        .join(" ")
}

#[test]
fn a_bot_cannot_see_the_old_sequence() {
    // Asking twice shows that the answer is the same throughout a turn.
    let table = Table::new();
    let twice = LOG_NEWS.repeat(2);
    let first = table.bot(&twice, &[add("peru", "uganda"), add("peru uganda angola", "asia")]);
    let second = table.bot(&twice, &[add("peru uganda", "angola"), add("peru", "aruba")]);
    let replay = table.play(&first, &second);
    assert_eq!(turns(&replay), "0:uganda 1:angola 0:asia 1:fail 0:declare 1:declare");
    let said = [
        [(1, "peru\n"), (3, "angola\n"), (5, "")],
        [(2, "peru\nuganda\n"), (4, "asia\n"), (6, "")],
    ];
    for (seat, news) in said.into_iter().enumerate() {
        assert_eq!(logged(&replay, seat), news.map(|line| [line; 2]).concat());
    }
}

#[test]
fn the_dictionary_stays_whole_and_nothing_else_is_written_to_memory() {
    let table = Table::new();
    let dump = "(drop (call $dictionary (i32.const 0) (i32.const 65536)))
                (call $log (i32.const 0) (i32.const 65536))";
    let first = table.bot(dump, &[add("peru", "uganda")]);
    let replay = table.play(&first, &table.bot("", &[add("peru uganda", "asia")]));
    let memories = logged(&replay, 0).into_iter().map(|(_, text)| text.trim_end_matches('\0'));
    assert_eq!(Vec::from_iter(memories), ["angola\naruba\nasia\naustria\nperu\nuganda\n"; 2]);
}

#[test]
fn a_list_is_written_only_if_it_fits() {
    let ask = |cap| format!("(call $new_places (i32.const 0) (i32.const {cap}))");
    let written = "(i32.ne (i32.load (i32.const 0)) (i32.const 0))";
    let replay = Table::new().one_turn(log_of(&[&ask(0), &ask(4), written, &ask(5), written]));
    assert_eq!(logged(&replay, 0), [(1, "55051")]);
}

#[test]
fn queries_give_seats_scores_statuses_and_letters() {
    let table = Table::new();
    let of = |import, value: i32| format!("(call ${import} (i32.const {value}))");
    let [score, status] = [of("score", 1), of("status", 0)];
    let second = table.bot(&log_of(&["(call $id)", &score, &status]), &[add("peru", "uganda")]);
    let first = table.bot(&log_of(&["(call $id)", &of("status", 1)]), &[String::new()]);
    let replay = table.play(&first, &second);
    // Uganda scores 2 + 3 + 1 + 3 + 4 + 1 = 14, which is logged as '>'.
    assert_eq!(logged(&replay, 1), [(2, "101"), (3, "1>1")]);
    assert_eq!(logged(&replay, 0), [(1, "00"), (4, "02")]);

    let letters = [97, 117, 122, 65, 0, -1, 97 + 256].map(|code| of("letter_score", code));
    let replay = table.one_turn(log_of(&letters.each_ref().map(String::as_str)));
    assert_eq!(logged(&replay, 0), [(1, "12:0000")]);
}

#[test]
fn the_last_call_counts_and_declare_overrides_all() {
    let table = Table::new();
    let (right, wrong) = (add("peru", "uganda"), add("asia", "aruba"));
    let cases = [
        (format!("{wrong} {right}"), "0:uganda"),
        (format!("{right} {}", pass("recite", "asia")), "0:fail"),
        (format!("{right} {}", pass("add_place", "")), "0:fail"),
        (format!("{DECLARE} {right}"), "0:declare"),
        (pass("add_place", b"U\xffganda") + &pass("recite", "PERÚ\r\n"), "0:uganda"),
    ];
    for (code, first_turn) in cases {
        assert_eq!(turns(&table.one_turn(code)).split(' ').next(), Some(first_turn));
    }
}

#[test]
fn an_answer_does_not_carry_over_from_start_up() {
    let table = Table::new();
    for answer in [add("peru", "uganda"), DECLARE.into()] {
        let start_up = format!(r#"(func (export "_initialize") {LOG_NEWS} {answer})"#);
        let early = wat_bot(&table.arena, Game::Atlas, LOG_NEWS, &start_up);
        let replay = table.play(&early, &table.bot("", &[]));
        assert_eq!(turns(&replay), "0:fail 1:declare 0:fail");
        assert_eq!(logged(&replay, 0), [(0, "peru\n"), (1, "peru\n"), (3, "")]);
    }
}

#[test]
fn a_bad_pointer_or_seat_is_a_fault_and_the_turn_is_void() {
    let table = Table::new();
    let cases = [
        ("(call $recite (i32.const 65530) (i32.const 7))", "bad pointer"),
        ("(call $add_place (i32.const 1) (i32.const -1))", "bad pointer"),
        ("(drop (call $dictionary (i32.const 65530) (i32.const 999)))", "bad pointer"),
        ("(drop (call $new_places (i32.const -1) (i32.const 999)))", "bad pointer"),
        ("(drop (call $score (i32.const 2)))", "bad id: there is no seat 2"),
        ("(drop (call $status (i32.const -1)))", "bad id: there is no seat -1"),
    ];
    for (code, message) in cases {
        let outcome = table.one_turn(add("peru", "uganda") + code).outcome;
        assert!(outcome.faults[0].message.starts_with(message), "{code}: {outcome:?}");
        assert_eq!((outcome.winner, outcome.ticks), (Some(1), 0));
    }
}

#[test]
fn the_host_s_work_is_charged_at_the_documented_rates() {
    let table = Table::new();
    let fuel = |code: String| table.one_turn(code).outcome.fuel[0];
    let recite = |byte, length| {
        fuel(format!(
            "(i32.store8 (i32.const 0) (i32.const {byte})) (call $recite (i32.const 0) (i32.const {length}))"
        ))
    };
    assert_eq!(recite(b'a', 1_000) - recite(b'a', 0), 4_000);
    assert_eq!(recite(0xff, 1_000) - recite(0xff, 0), 32_000);
    let copy = |cap| fuel(format!("(drop (call $dictionary (i32.const 0) (i32.const {cap})))"));
    assert_eq!(copy(38) - copy(37), 38 / 8);
}

#[test]
fn the_fuel_is_for_the_whole_match() {
    let costly = "(call $recite (i32.const 0) (i32.const 10000))";
    let table = Table::with_fuel(60_000);
    let first = table.bot(costly, &[add("peru", "uganda")]);
    let replay = table.play(&first, &table.bot("", &[add("peru uganda", "asia")]));
    assert_eq!(turns(&replay), "0:uganda 1:asia");
    let outcome = replay.outcome;
    assert_eq!((outcome.winner, outcome.ending, outcome.fuel[0]), (Some(1), Ending::Fault, 60_000));
    assert!(outcome.faults[0].message.contains("out of fuel") && outcome.faults[0].tick == 3);
}

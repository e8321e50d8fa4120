//! `harness play`, with piped input.

use std::fs::File;

use crate::support::{Ran, Scratch};

/// These seeds hide the snark at (3, 7), and open the list with Peru.
pub const SNARK: &str = "play snark --seed 2";
pub const ATLAS: &str = "play atlas --seed 8 --dictionary places.txt";

pub fn scratch_with_places() -> Scratch {
    let scratch = Scratch::new();
    let places = "Peru\nUganda\nAlbania\nAntigua and Barbuda\nAsia\nAztec\nCôte d'Ivoire\nHelp\n";
    scratch.write("places.txt", places);
    scratch
}

/// `|` in `typed` is the Enter key.
fn play(command: &str, typed: &str) -> Ran {
    let scratch = scratch_with_places();
    let input = File::open(scratch.write("input", typed.replace('|', "\n"))).unwrap();
    let ran = Ran::of(scratch.command(&shlex::split(command).unwrap()).stdin(input)).exits(0);
    assert!(ran.stderr.is_empty() && !ran.stdout.contains('\x1b'), "{ran:?}");
    ran
}

#[test]
fn golden_snark_session() {
    let typed = "4 4|12 3|north|(1, 7)|3|10|7|maybe|y|0,0|-1|n|";
    insta::assert_snapshot!(play(&format!("{SNARK} --reveal"), typed).stdout);
}

#[test]
fn golden_atlas_session() {
    let typed = "peru|Ugnada|Asia|peru|uganda|\
                 PERU, uganda, aztec|\
                 peru|?|uganda aztec|cote divoire|\
                 peru > aztec|\
                 Peru Uganda Aztec Côte d’Ivoire|declare|declare|";
    insta::assert_snapshot!(play(ATLAS, typed).stdout);
}

#[test]
fn a_cell_is_read_as_people_type_it() {
    for typed in ["3 7", "3,7", "(3, 7)", " [3;7] ", "3|7", "3,|7", "\u{feff}3\t7\r|", "|3||+07"] {
        play(SNARK, typed).says("Hit!").says("Final score: hunter 1, snark 0.");
    }
}

#[test]
fn a_bad_cell_costs_nothing() {
    let typed = "10 0|0 -2|3.5 7|1 2 3|99999999999999999999|\x1b[2J|help|3 7";
    play(&format!("{SNARK} --shots 1"), typed).says("Final score: hunter 1, snark 0.");
}

#[test]
fn the_snark_scores_for_five_misses_or_a_minus_one() {
    let ran = play(SNARK, "0 0|0 0|0 0|0 0|0 0|y|-1|Y|5|-1|yes|5 -1|n");
    let ran = ran.says("Shots left: 1\n").says("No shots left").says("hunter 0, snark 4.");
    let mut grid_rows = ran.stdout.lines().filter(|line| line.contains(" | "));
    assert!(grid_rows.clone().count() > 0 && grid_rows.all(|row| !row.contains('S')));
}

#[test]
fn the_end_of_input_ends_either_game_and_scores_nothing() {
    play(SNARK, "0 0|3").says("Final score: hunter 0, snark 0.");
    play(ATLAS, "peru uganda|peru").says("The game was left unfinished.");
    play(ATLAS, "quit|peru uganda").says("The sequence: Peru\n");
}

#[test]
fn one_can_declare_at_any_prompt() {
    for typed in ["declare", "peru|Declare", "peru|uganda|declare", "peru uganda|peru|declare"] {
        let ran = play(ATLAS, &format!("peru uganda|{typed}"));
        ran.says("Player 2 declared.").says("Player 1 wins.");
    }
}

#[test]
fn a_wrong_recital_does_not_give_the_place_away_until_the_end() {
    let ran = play(ATLAS, "peru uganda|peru uganda asia|peru asia|");
    let ran = ran.says("Player 1 recites wrongly, and is locked out until Player 2 declares.");
    let (_, after) = ran.stdout.split_once("peru asia\n").unwrap();
    let (during, summary) = after.split_once("The sequence:").unwrap();
    assert!(!during.to_lowercase().contains("uganda") && summary.contains("which is \"Uganda\""));
}

#[test]
fn a_place_may_be_several_words_but_not_part_of_one() {
    let start = "peru uganda|peru uganda antigua and barbuda|peru uganda";
    play(ATLAS, &format!("{start} Antigua-and-Barbuda asia")).says("Player 1 adds Asia");
    for wrong in ["antigua", "antigua and barbudaasia"] {
        play(ATLAS, &format!("{start} {wrong}")).says("Player 1 recites wrongly");
    }
}

#[test]
fn a_misspelt_place_gets_a_suggestion_and_nonsense_gets_none() {
    let answer = |typed| play("play atlas --seed 1", &format!("basel landschaft|{typed}"));
    for (typed, meant) in [("Taxes", "Texas"), ("Tokio", "Tokyo"), ("St. Lucia", "Saint Lucia")] {
        answer(typed).says(&format!("Did you mean {meant}?"));
    }
    answer("the dark side").says("That is not in the dictionary.\n");
}

#[test]
fn a_place_wins_over_a_command_unless_there_is_a_slash() {
    let ran = play(ATLAS, "peru|help|/help").says("Help does not start with U.");
    assert_eq!(ran.stdout.matches("A place scores the sum of its letters").count(), 2);
}

#[test]
fn a_person_plays_a_bot_from_either_seat() {
    let against = format!("{ATLAS} --against greedy");
    let ran = play(&against, "peru uganda|declare").says("greedy adds Antigua and Barbuda");
    ran.says("New in the sequence: Antigua and Barbuda\n").says("greedy wins.");
    play(&format!("{against} --second"), "peru uganda antigua and barbuda|")
        .says("The sequence so far: Peru, Uganda\n")
        .says("Player 2 adds Antigua and Barbuda");
}

#[test]
fn a_bot_that_plays_a_person_is_held_to_its_fuel() {
    let ran = play(&format!("{ATLAS} --against greedy --fuel 100"), "peru uganda");
    ran.says("greedy faulted: ran out of fuel").says("Player 1 wins.");
    Scratch::new().run("play atlas --against halver").exits(2).says("plays snark, not atlas");
}

#[test]
fn the_dictionary_s_licence_is_in_the_program() {
    play("play atlas --licence", "").says("UNICODE LICENSE V3");
}

#[test]
fn a_wrong_recital_is_quoted_as_it_was_typed() {
    play(ATLAS, "peru uganda|Peru, São Tomé, Asia|declare|")
        .says(r#"recited "São Tomé" as place 2, which is "Uganda""#);
}

#[test]
fn without_a_seed_a_game_opens_with_a_well_known_place() {
    let scratch = Scratch::new();
    let provinces = ('a'..='z').map(|letter| format!("Province {letter}\n"));
    scratch.write("mixed.txt", String::from_iter(provinces.clone()) + "Kenya");
    scratch.write("obscure.txt", String::from_iter(provinces));
    for _ in 0..3 {
        scratch.run("play atlas --dictionary mixed.txt").exits(0).says("so far: Kenya");
    }
    scratch.run("play atlas --dictionary obscure.txt").exits(0).says("so far: Province");
}

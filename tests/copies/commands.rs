//! Earlier terms, and what the instructor is shown.

use super::{Scratch, flags};
use crate::support::tank;

/// Each `way` drives its own way, and each `build` is another file.
fn bot(way: u32, build: usize) -> Vec<u8> {
    let direction = format!(
        "(i32.rem_u (i32.div_u (i32.mul (call $tick) (i32.const {way})) (i32.const 5)) (i32.const 4))"
    );
    tank(&format!("{}(call $move {direction})", "nop ".repeat(build)))
}

#[test]
fn earlier_bots_are_compared_with_the_class_and_not_graded() {
    let scratch = Scratch::new();
    for (file, way, build) in [
        ("class/a", 7, 0),
        ("class/b", 11, 0),
        ("class/c", 13, 0),
        ("spring/a", 11, 1),
        ("spring/pair-1", 17, 0),
        ("spring/pair-2", 17, 1),
        ("autumn/old", 13, 0),
    ] {
        scratch.write(&format!("{file}.wasm"), bot(way, build));
    }
    scratch.write("spring/damaged.wasm", "no bot");
    assert_eq!(flags(&scratch, ""), [""; 0]);
    let earlier = "--earlier spring --earlier autumn";
    assert_eq!(flags(&scratch, earlier), ["same_file c earlier2:old", "same_play b earlier:a"]);

    let grade =
        |options| scratch.run(&format!("grade class --matches 2 --json {options}")).exits(0);
    assert_eq!(
        grade(earlier).says("1 entry of spring").json()["grades"],
        grade("").json()["grades"]
    );
    scratch.run(&format!("grade class --matches 2 {earlier} --csv grades.csv")).exits(0);
    assert!(scratch.read("grades.csv").contains(",identical play (earlier:a),"));
}

#[test]
fn every_flag_has_a_command_that_works_and_lacks_the_seed() {
    let scratch = Scratch::new();
    scratch.write("my class/-it's $(me).wasm", bot(7, 0));
    scratch.write("my class/--json.wasm", bot(7, 1));
    scratch.write("my class/lazy.wasm", tank_core::bots::starter_wasm(tank_games::Game::Tank));
    scratch.write("my class/heir.wasm", bot(11, 0));
    scratch.write("last term/old.wasm", bot(11, 1));
    let graded =
        scratch.run("grade 'my class' --seed hush --matches 2 --fuel 9000 --earlier 'last term'");
    let stdout = graded.exits(0).stdout;
    let lines = stdout.lines().filter(|line| line.contains("--side-by-side"));
    let commands = Vec::from_iter(lines.map(|line| line.trim().strip_prefix("harness ").unwrap()));
    assert_eq!((commands.len(), stdout.matches("Rests on: ").count()), (3, 3), "{stdout}");
    for command in commands {
        let shown = scratch.run(command).exits(0).says("Rests on").says("driving in 744 of 744");
        assert!(command.contains("--fuel 9000"), "{command}");
        assert!(!format!("{command}{shown:?}").contains("hush"));
    }
}

#[test]
fn slips_are_named() {
    let scratch = Scratch::new();
    scratch.write("class/alpha.wasm", bot(7, 0));
    scratch.write("class/old/beta.wasm", bot(11, 0));
    scratch.write("puzzles/a.wasm", tank_core::bots::starter_wasm(tank_games::Game::Snark));
    std::fs::create_dir(scratch.path("empty")).unwrap();
    for (options, words) in [
        ("class --earlier missing", "there is no folder missing"),
        ("class --earlier empty", "holds no earlier bots"),
        ("class --earlier class/old", "keep them in separate folders"),
        ("class --earlier .", "keep them in separate folders"),
        ("class --earlier puzzles", "none of the earlier bots in puzzles can play tank"),
        ("class/alpha.wasm --earlier puzzles", "are for a class"),
        ("class --earlier puzzles --gradescope results.json", "cannot be used with"),
        ("class --side-by-side alpha beta --gradescope results.json", "cannot be used with"),
        ("class --side-by-side alpa old/beta", "did you mean alpha?"),
        ("class --side-by-side alpha alpha", "named twice"),
    ] {
        scratch.run(&format!("grade {options}")).exits(2).says(words);
    }
}

#[test]
fn feedback_has_no_flag_and_no_classmate() {
    let scratch = Scratch::new();
    scratch.write("class/first-team.wasm", bot(7, 0));
    scratch.write("class/second-team.wasm", bot(7, 1));
    scratch.run("grade class --matches 2 --feedback notes").exits(0).says("identical play");
    let files = walkdir::WalkDir::new(scratch.path("notes")).into_iter().map(Result::unwrap);
    let is_firsts = |file: &walkdir::DirEntry| file.path().to_string_lossy().contains("first-team");
    let files = Vec::from_iter(files.filter(|file| file.file_type().is_file()).filter(is_firsts));
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(!text.contains("second-team") && !text.contains("identical play"));
    }
}

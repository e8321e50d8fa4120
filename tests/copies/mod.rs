//! Finding copies. `cargo bench --bench copies` measures it on the whole made-up class.

mod commands;
mod derive;
mod games;
mod made_up;

use serde_json::Value;

use crate::python::needs_python;
use crate::support::{Scratch, has, repo, runs};
use derive::Source;
use made_up::Builder;

macro_rules! needs_clang {
    () => {
        if !crate::copies::has_clang(module_path!()) {
            return;
        }
    };
}
use needs_clang;

fn has_clang(left_out: &str) -> bool {
    has(runs("clang", &["--version"]) && runs("wasm-ld", &["--version"]), "clang or lld", left_out)
}

fn source(name: &str) -> Source {
    made_up::class().into_iter().find(|source| source.name == name).unwrap()
}

fn edited(source: &Source, from: &str, to: &str) -> Source {
    assert!(source.text.contains(from));
    Source { text: source.text.replace(from, to), ..source.clone() }
}

/// `path` lacks the extension.
fn hand_in(scratch: &Scratch, builder: &Builder, path: &str, source: &Source) {
    let extension = if source.is_script() { "py" } else { "wasm" };
    scratch.write(&format!("{path}.{extension}"), builder.build(source).unwrap());
}

/// Each flag of `class/` as its kind and all its names.
fn flags(scratch: &Scratch, options: &str) -> Vec<String> {
    let report = scratch.run(&format!("grade class --matches 2 --json {options}")).exits(0).json();
    let line = |flag: &Value| {
        let names = ["names", "others"].map(|key| flag[key].as_array().unwrap().clone()).concat();
        let words = [&flag["kind"]].into_iter().chain(&names).map(|word| word.as_str().unwrap());
        Vec::from_iter(words).join(" ")
    };
    report["flags"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn disguised_copies_are_found_among_honest_tanks() {
    needs_clang!();
    let (scratch, [fast, slow]) = (Scratch::new(), [true, false].map(Builder::new));
    for name in
        ["band", "coward", "dice", "drunkard", "lighthouse", "tutorial_cases", "tutorial_reverse"]
    {
        hand_in(&scratch, &fast, &format!("class/{name}"), &source(name));
    }
    assert_eq!(flags(&scratch, ""), [""; 0]);

    // One draws random numbers, and the other is one long plan that pauses in its calls.
    hand_in(&scratch, &slow, "class/x", &source("drunkard").renamed().reformatted());
    hand_in(&scratch, &slow, "class/y", &source("lighthouse").renamed());
    let changed = source("coward").with_one_constant_changed(1, "test");
    hand_in(&scratch, &fast, "class/z", &changed[0]);
    let expected = ["same_play drunkard x", "same_play lighthouse y", "similar_play coward z"];
    assert_eq!(flags(&scratch, "--jobs 1"), expected);
    let output = |jobs| scratch.run(&format!("grade class --matches 2 --jobs {jobs}")).stdout;
    assert_eq!(output(1), output(4));
}

#[test]
fn a_different_first_move_hides_no_later_agreement() {
    needs_clang!();
    let (scratch, builder, original) = (Scratch::new(), Builder::new(true), source("orbiter"));
    let start = "void maneuver(void) {";
    let copy =
        edited(&original, start, &format!("{start} if (tick() < 4) {{ move(WEST); return; }}"));
    hand_in(&scratch, &builder, "class/a", &original);
    hand_in(&scratch, &builder, "class/b", &copy);
    assert_eq!(flags(&scratch, ""), ["similar_play a b"]);
}

#[test]
fn a_script_is_found_by_its_tokens_and_a_translation_by_its_play() {
    needs_python!();
    let (scratch, builder) = (Scratch::new(), Builder::new(true));
    for name in ["chaser", "moods", "tutorial_atan", "tutorial_modulo"] {
        hand_in(&scratch, &builder, &format!("class/{name}"), &source(name));
    }
    assert_eq!(flags(&scratch, ""), [""; 0]);

    let never_moves = edited(&source("chaser"), "110", "9999").renamed().reformatted();
    hand_in(&scratch, &builder, "class/x", &never_moves);
    let padded =
        edited(&source("moods"), "brain = Brain()", "brain = Brain()\nprint(len([1]) + 2)");
    hand_in(&scratch, &builder, "class/y", &padded.renamed());
    scratch.write(
        "class/z.py",
        "import tank\nwhile True:\n    tank.rotateTurret(1)\n    tank.fire()\n    tank.wait()\n",
    );
    let found = flags(&scratch, "");
    for flag in [
        "same_script chaser x",
        "same_play moods y",
        "similar_script moods y",
        "example z example:spinner",
    ] {
        assert!(found.iter().any(|other| other == flag), "no {flag} in {found:?}");
    }
    let shown = scratch.run("grade class --side-by-side chaser x").exits(0).stdout;
    let row = shown.lines().find(|line| line.contains("STOP_AT = 110")).unwrap();
    assert!(row.contains("  =  ") && row.contains("= 9999"), "{shown}");
    let mut script_rows = shown.lines().skip_while(|line| !line.contains("STOP_AT"));
    assert!(script_rows.all(|row| row.contains("  =")), "{shown}");
}

#[test]
fn the_tutorials_bot_is_that_of_the_manual() {
    needs_python!();
    let manual = std::fs::read_to_string(repo("docs/students/tutorial.md")).unwrap();
    let script = tank_core::bots::example_script(tank_games::Language::Python, "tutorial").unwrap();
    assert!(manual.contains(&format!("```python\n{script}```")));
    let scratch = Scratch::new();
    scratch.write("class/script.py", format!("{script}# Mine.\n"));
    assert_eq!(flags(&scratch, ""), ["example script example:tutorial"]);

    needs_clang!();
    let built =
        Builder::new(true).build(&made_up::source(&repo("tests/copies/tutorial.c"))).unwrap();
    if std::env::var_os("HARNESS_REFRESH_STARTERS").is_some() {
        return std::fs::write(repo("harness/core/src/copies/tutorial.wasm"), built).unwrap();
    }
    scratch.write("class/built.wasm", built);
    let pair = scratch.run("grade class --side-by-side built example:tutorial --json").exits(0);
    assert_eq!(pair.json()["differences"], serde_json::json!([]));
}

#[test]
fn the_example_in_python_is_known_though_its_random_numbers_are_others() {
    needs_python!();
    let (scratch, builder) = (Scratch::new(), Builder::new(true));
    let seeker = made_up::source(&repo("sdk/python/examples/seeker.py"));
    hand_in(&scratch, &builder, "class/pasted", &seeker);
    hand_in(&scratch, &builder, "class/renamed", &edited(&seeker, "escape_ticks", "left"));
    let graded = scratch.run("grade class --matches 2 --preset beacons").exits(0);
    graded
        .says("the unchanged example seeker: pasted")
        .says("script as the example seeker: renamed");
}

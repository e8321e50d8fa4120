//! What a student is told of each slip.

use tank_arena::LoadError;
use tank_games::{Fault, Game};

use super::{load, log_of, needs_python, play, with_arena};
use crate::support::Scratch;

fn refusal(text: &str) -> String {
    match with_arena(|arena| load(arena, Game::Tank, text).map(drop)) {
        Err(LoadError::Refused(reason)) => reason.to_string(),
        other => panic!("{other:?} for {text}"),
    }
}

fn fault(body: &str) -> Fault {
    let text = format!("import sys, json, tank\n\ndef maneuver():\n    {body}\n");
    play(Game::Tank, &text).outcome.faults.pop().unwrap_or_else(|| panic!("no fault in {body}"))
}

#[test]
fn a_script_that_cannot_work_is_refused_with_its_line() {
    needs_python!();
    let nested = format!("x = {}1{}", "(".repeat(5_000), ")".repeat(5_000));
    for (text, expected) in [
        (
            "def maneuver()\n    pass",
            "line 2: SyntaxError: expected ':'; the line reads `def maneuver()`",
        ),
        ("def maneuver():\nfire()", "line 3: IndentationError: expected an indented block"),
        ("if 1:\n\tpass\n        pass", "line 4: TabError: inconsistent use of tabs"),
        ("print 'hi'", "line 2: SyntaxError: Missing parentheses in call to 'print'"),
        ("print(“hi”)", "line 2: SyntaxError: invalid character '“'"),
        ("return", "line 2: SyntaxError: 'return' outside function"),
        (
            "import numpy as np",
            "line 2: ModuleNotFoundError: No module named 'numpy'. It is not available to bots: nothing can be installed",
        ),
        (
            "import threading",
            "line 2: ModuleNotFoundError: No module named 'threading'. It is not available to bots: a bot runs on one thread",
        ),
        (
            "import queue\nimport pygame",
            "line 3: ModuleNotFoundError: No module named 'pygame'. It is not available to bots: a bot has no window",
        ),
        (
            "import helpers",
            "line 2: ModuleNotFoundError: No module named 'helpers'. It is not available to bots: a bot has only its own files",
        ),
        (
            "from tank import rotateturret",
            "line 2: ImportError: cannot import name 'rotateturret' from 'tank'",
        ),
        (
            "def manuver():\n    tank.fire()",
            "line 2: nothing calls `manuver`; did you mean `maneuver`?",
        ),
        (
            "def Manoeuvre():\n    tank.fire()\nprint('hi')",
            "line 2: nothing calls `Manoeuvre`; did you mean `maneuver`?",
        ),
        (
            "def main():\n    tank.fire()",
            "line 2: nothing calls `main`, so the bot would do nothing",
        ),
        (
            "class Bot:\n    def maneuver(self): pass",
            "line 3: `maneuver` is inside a class or a function",
        ),
        (
            "def maneuver(tank): pass",
            "line 2: `maneuver` is called with no arguments, and asks for `tank`",
        ),
        (&nested, "line 2: the code here is nested too deeply for Python to compile"),
    ] {
        let reason = refusal(&format!("import tank\n{text}\n"));
        assert!(reason.starts_with(expected) && !reason.contains('\n'), "{reason}");
    }
}

#[test]
fn deep_code_plays_or_is_refused_with_its_cause_and_its_line() {
    needs_python!();
    let start = "import tank\ndef maneuver():\n    x = tank.tick()\n";
    let chain = |count| format!("{start}    if x: pass\n{}", "    elif x: pass\n".repeat(count));
    assert_eq!(play(Game::Tank, &chain(1_200)).outcome.faults, []);
    for count in [1_500, 2_500, 5_000] {
        let reason = refusal(&chain(count));
        assert!(reason.starts_with("line 13") && reason.contains("nested too deeply"), "{reason}");
    }
    for (before, after) in [("", "+x"), ("", ".a"), ("-", ""), ("", "[0]"), ("x if x else ", "")] {
        for count in [700, 1_000, 1_350, 1_500, 4_000] {
            let text =
                format!("{start}    {}x{}\n    pass\n", before.repeat(count), after.repeat(count));
            if let Err(reason) = with_arena(|arena| load(arena, Game::Tank, &text).map(drop)) {
                let reason = reason.to_string();
                assert!(
                    reason.starts_with("line 4: the code here is nested"),
                    "{count} {after}: {reason}"
                );
            }
        }
    }
}

#[test]
fn a_recursion_through_c_ends_at_the_limit_and_not_in_a_trap() {
    needs_python!();
    let Fault { message, backtrace, .. } =
        fault("sys.setrecursionlimit(10**6); f = lambda x: sorted([1, 2], key=f); f(1)");
    assert!(message.starts_with("too deep a recursion"), "{message}");
    assert!(backtrace[0].starts_with("line 4"));
}

#[test]
fn an_action_that_does_nothing_gets_advice() {
    needs_python!();
    let scratch = Scratch::new();
    for (call, advice) in [
        (
            "rotateTurret(90)",
            Some("called rotateTurret(90), which does nothing. It takes a direction"),
        ),
        ("move(-40)", Some("called move(-40), which does nothing. It takes a direction")),
        ("rotateTurret(0); tank.move(-1)", None),
    ] {
        scratch.write("bot.py", format!("import tank\ndef maneuver():\n    tank.{call}\n"));
        for command in ["match bot.py", "check bot.py", "grade bot.py --matches 4"] {
            let said = scratch.run(&format!("{command} --max-ticks 50")).stdout;
            assert_eq!(said.contains(advice.unwrap_or("does nothing")), advice.is_some(), "{said}");
        }
    }
}

#[test]
fn a_replay_verifies_whatever_words_its_fault_was_told_in() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.py", "import tank\nwhile True: pass\ndef maneuver(): pass\n");
    scratch.run("match bot.py --out saved.json").exits(0);
    let mut replay: serde_json::Value = serde_json::from_str(&scratch.read("saved.json")).unwrap();
    for (key, value, code) in
        [("message", "other words".into(), 0), ("backtrace", ["other"].as_slice().into(), 1)]
    {
        replay["outcome"]["faults"][0][key] = value;
        scratch.write("saved.json", replay.to_string());
        scratch.run("replay saved.json --verify").exits(code);
    }
}

#[test]
fn a_side_that_is_given_as_a_direction_gets_advice() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("own.py", "import tank, legs\ndef maneuver():\n    legs.go()\n");
    scratch.write("legs.py", "import tank\ndef go():\n    tank.move(tank.LEFT)\n");
    scratch.run("match own.py --max-ticks 5").exits(0).says("legs.py calls move(LEFT) in line 3.");
    let advice = scratch.run("grade own.py --matches 4 --max-ticks 5").stdout;
    assert!(advice.contains("It calls move(LEFT)"), "{advice}");
}

#[test]
fn a_file_with_the_name_of_a_module_is_named_as_the_cause() {
    needs_python!();
    let scratch = Scratch::new();
    for name in ["random", "own"] {
        scratch.write(&format!("{name}.py"), "def pick():\n    return 1\n");
    }
    for (lines, name) in [
        ("import random\ndef maneuver(): random.pick()", Some("random")),
        ("from random import pick\ndef maneuver(): pass", Some("random")),
        ("import own\ndef maneuver(): own.absent()", None),
    ] {
        scratch.write("bot.py", format!("import tank\n{lines}\n"));
        let said = scratch.run("check bot.py").stdout;
        let advice =
            name.map_or("is not used".into(), |name| format!("Your file {name}.py is not used"));
        assert!(said.contains("Error") && said.contains(&advice) == name.is_some(), "{said}");
    }
}

#[test]
fn a_slip_in_a_name_leads_to_the_file() {
    needs_python!();
    let scratch = Scratch::new();
    for name in ["hunter.py", "saved.py.txt"] {
        scratch.write(name, "import tank\ndef maneuver(): pass\n");
    }
    scratch.run("match hunter.p").exits(2).says("did you mean hunter.py?");
    scratch.run("match saved.py").exits(2).says("did you mean saved.py.txt?");
    scratch.run("match hunter.wasm").exits(2).says("harness build");
    scratch.run("match hunter").exits(0).says("For your own file, write hunter.py.");
}

#[test]
fn handing_in_to_a_folder_warns_of_a_loop_and_of_another_game() {
    needs_python!();
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("in")).unwrap();
    let submit = |text: &str| {
        scratch.write("bot.py", text);
        scratch.run("submit bot.py --to in --name red --max-ticks 80").exits(0).stderr
    };
    assert!(
        submit("import tank\ndef maneuver():\n    while True: pass").contains("stuck in a loop")
    );
    assert!(!submit("import tank\ndef maneuver(): pass").contains("warning"));
    assert!(submit("import snark\ndef hunt(): snark.give_up()").contains("team's bot for tank"));
    scratch
        .run("submit bot.py --to lab.example.invalid:8080")
        .exits(2)
        .says("starts with https://");
}

#[test]
fn an_import_that_is_expected_to_fail_is_no_refusal() {
    needs_python!();
    let text = "import snark\ntry:\n    import numpy\nexcept ImportError:\n    print('without')";
    assert_eq!(log_of(&play(Game::Snark, text)), ["without"]);
}

#[test]
fn an_exception_has_its_tick_and_pythons_traceback_without_our_frames() {
    needs_python!();
    let Fault { tick, message, backtrace, .. } = fault("return 1 / (7 - tank.tick())");
    let expected = "Traceback (most recent call last):\n  File \"bot.py\", line 4, in maneuver\n    \
        return 1 / (7 - tank.tick())\n           ~~^~~~~~~~~~~~~~~~~~~\nZeroDivisionError: division by zero";
    assert_eq!((tick, message.as_str(), backtrace.len()), (7, expected, 0));

    for (body, last_line) in [
        ("tank.rotateturret(1)", "Did you mean: 'rotateTurret'?"),
        (
            "tank.move('up')",
            "TypeError: move() takes NORTH, EAST, SOUTH or WEST (0 to 3), not the str 'up'",
        ),
        ("tank.move(4 / 2)", "not the float 2.0; use // to divide, or round()"),
        ("tank.insight()", "takes exactly one argument (0 given)"),
        (
            "tank.position().moved(9)",
            "ValueError: 9 is no direction; use NORTH, EAST, SOUTH or WEST",
        ),
        ("json.loads('{')", "line 1 column 2 (char 1)"),
        ("id()", "For your seat, write tank.id() or seat()."),
        ("sys.exit(3)", "it called sys.exit(), which loses the match; return instead"),
        ("input('> ')", "a bot has no keyboard and no files, so input() cannot work"),
        (
            "open('data.txt')",
            "a bot has no files, so 'data.txt' cannot be opened; keep data in the script",
        ),
        ("maneuver()", "RecursionError: maximum recursion depth exceeded"),
        ("[0] * 10**8", "MemoryError"),
        (
            "import snark; snark.shots_left()",
            "this is a tank match, so the snark module cannot be used",
        ),
        ("tank.practice(print, (0, 0, 0), (0, 0, 0), 1)", "and not for a match"),
    ] {
        let message = fault(body).message;
        let files = message.lines().filter(|line| line.starts_with("  File"));
        assert!(
            message.ends_with(last_line) && message.contains("line 4, in maneuver"),
            "{message}"
        );
        assert!(files.into_iter().all(|line| line.contains("\"bot.py\"")), "{message}");
    }
}

#[test]
fn a_cached_function_reaches_pythons_own_limit_on_recursion() {
    needs_python!();
    let text = "import tank, functools\n@functools.cache\ndef f(n): return f(n + 1)\nf(0)";
    assert!(play(Game::Tank, text).outcome.faults[0].message.contains("RecursionError"));
}

#[test]
fn an_exception_that_cannot_be_shown_keeps_its_short_form() {
    needs_python!();
    for body in ["while True: pass", "tank.move(0); tank.move(0)", "__import__('time').sleep(9)"] {
        let text = format!(
            "import tank\nclass Odd(Exception):\n    def __str__(self):\n        {body}\nraise Odd"
        );
        let fault = play(Game::Tank, &text).outcome.faults.remove(0);
        assert!(
            fault.tick == 1 && fault.message.contains("Odd") && fault.message.contains("line 5"),
            "{fault:?}"
        );
    }
}

#[test]
fn a_broken_rule_names_the_line() {
    needs_python!();
    let Fault { message, backtrace, .. } = fault("tank.target(7)");
    assert!(message.starts_with("bad id: there is no target 7"));
    assert_eq!(backtrace, ["line 4 (maneuver)"]);
}

#[test]
fn an_endless_loop_is_named_with_its_line() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write(
        "spin.py",
        "import tank\ndef aim():\n    while not tank.insight(1): pass\ndef maneuver():\n    aim()",
    );
    scratch.write("stuck.toml", "version = 1\n[rules.tank]\nstuck_ticks = 5");
    scratch
        .run("match spin.py sitter --seed 1 --max-ticks 60")
        .exits(0)
        .says("[stuck in line 3 (aim): ");
    let ran = scratch.run("match spin.py sitter --seed 1 --contest stuck.toml").exits(0);
    ran.says("faulted at tick 5: stuck in line 3 (aim)").says("in line 5 (maneuver)");

    let fault = play(Game::Tank, "import tank\ndef maneuver(): pass\nwhile True: pass")
        .outcome
        .faults
        .remove(0);
    assert!(fault.message.contains("move any loop there into that function"), "{fault:?}");
    assert_eq!((fault.tick, fault.backtrace), (0, vec!["line 3 (the top level)".into()]));
}

#[test]
fn grading_and_the_viewer_show_the_error() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.py", "import tank\ndef maneuver():\n    [][0]\n");
    scratch
        .run("grade bot.py --matches 10")
        .exits(1)
        .says("IndexError in line 3: list index out of range");
    scratch
        .run("match bot.py --out match.json")
        .exits(0)
        .says("File \"bot.py\", line 3, in maneuver");
    scratch.run("replay match.json --html match.html").exits(0);
    assert!(scratch.read("match.html").contains("IndexError: list index out of range"));
}

#[test]
fn a_file_that_is_no_script_is_refused_without_python() {
    let scratch = Scratch::new();
    let huge = format!("import tank\n{}", "#".repeat(128 << 10));
    for (bytes, reason) in [
        (&b"print('import tank')"[..], "it imports no game; start it with `import tank`"),
        (b"", "it imports no game"),
        (b"\0asm\x01\0\0\0", "rename it to end in .wasm"),
        (b"i\0m\0p\0o\0r\0t\0 \0t\0a\0n\0k\0", "save it from your editor as UTF-8"),
        (huge.as_bytes(), "past the limit of 128 KiB"),
    ] {
        scratch.write("bot.py", bytes);
        scratch.run("check bot.py").exits(1).says(reason);
    }
}

#[test]
fn the_largest_script_compiles_or_is_refused_within_its_fuel() {
    needs_python!();
    let line = "def f(a, b): return [a + b * n for n in range(a) if n % 2]\n";
    let text =
        format!("import tank\n{}def maneuver(): f(1, 2)", line.repeat((127 << 10) / line.len()));
    assert_eq!(play(Game::Tank, &text).outcome.faults, []);
    let dense = format!("import tank\n{}", "a;".repeat(63 << 10));
    assert!(refusal(&dense).contains("too large"));
}

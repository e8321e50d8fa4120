//! What a student is told.

use super::*;

#[test]
fn a_mistake_is_refused_with_its_line() {
    needs_java!();
    let arena = duels_of(5);
    for (text, line, words) in [
        (
            tank("", "fire()"),
            Some(4),
            "insert \";\" to complete BlockStatements; the line reads `fire()`",
        ),
        (tank("", "move(up);"), Some(4), "up cannot be resolved"),
        (
            HANDOUT.replace("maneuver", "manuver"),
            Some(1),
            "must implement the inherited abstract method Tank.maneuver()",
        ),
        (
            tank("", "\ntry { Thread.sleep(5); } catch (Exception any) {}"),
            Some(5),
            "java.lang.Thread is not supported",
        ),
        (
            format!("import javax.swing.*; class Window extends JFrame {{}}\n{HANDOUT}"),
            Some(1),
            "no threads, files, dates, reflection or windows",
        ),
        (
            format!("package java.util;\n{HANDOUT}"),
            Some(1),
            "the package java.util is the library's",
        ),
        (
            format!("package tankharness;\n{HANDOUT}"),
            Some(1),
            "the package tankharness is the library's",
        ),
        (HANDOUT.replace("Tank", "tank"), Some(1), "write `Tank`"),
        (HANDOUT.replace("public void", "void"), Some(2), "write `public` before it"),
        (HANDOUT.replace("fire();", "new Random();"), Some(5), "add `import java.util.*;`"),
        (tank("", "move(position().x);"), Some(4), "such as `x()`"),
        (tank("", "System.out.println(\u{201c}hit\u{201d});"), Some(4), "plain quotes"),
        (tank("void tick() {}", ""), Some(2), "another name"),
        (
            tank("class Part { void go() { System.exit(0); } }", "new Part();"),
            Some(2),
            "System.exit is not supported",
        ),
        (tank("Bot(int size) {}", ""), None, "a constructor with no parameters"),
        (
            format!("{HANDOUT}{}", HANDOUT.replace("Bot", "Other"))
                .replace("public class", "class"),
            None,
            "both Bot and Other could be the bot",
        ),
        (HANDOUT.replace("public class", "abstract class"), None, "is not abstract"),
    ] {
        let Err(LoadError::Refused(problem)) = load(&arena, Game::Tank, &text) else {
            panic!("{text}")
        };
        assert!(problem.message.contains(words), "{problem}");
        assert_eq!(problem.location.map(|own| own.line), line, "{text}");
    }
}

#[test]
fn compiling_is_bounded() {
    needs_java!();
    let nested = tank("", &format!("int x = {}1{};", "(-".repeat(30_000), ")".repeat(30_000)));
    // Each level doubles the work of finding the types.
    let overloaded = "static int f(java.util.function.IntUnaryOperator g) { return 0; } static int f(java.util.function.Function<String, String> g) { return 0; }";
    let calls = (0..40).fold("0".to_owned(), |inner, level| format!("f(x{level} -> {inner})"));
    let arena = duels_of(5);
    for (text, words) in
        [(nested, "nested too deeply"), (tank(overloaded, &format!("move({calls});")), "")]
    {
        let Err(LoadError::Refused(problem)) = load(&arena, Game::Tank, &text) else {
            panic!("it compiled")
        };
        assert!(problem.message.contains(words), "{problem}");
    }
    let scratch = Scratch::new();
    scratch.write("Bot.java", format!("{HANDOUT}{}", "// more\n".repeat(20_000)));
    scratch.run("check Bot.java").exits(1).says("past the limit of 128 KiB");
}

#[test]
fn an_exception_names_what_was_null_and_shows_the_students_frames_and_variables() {
    needs_java!();
    let scratch = Scratch::new();
    let members = "List<String> seen; int[] counts = {1, 2}; void note(double angle) { List.of(1).forEach(it -> seen.add(\"\" + angle)); }";
    scratch.write("Hunter.java", tank(members, "if (tick() == 3) note(0.5);"));
    let ran = scratch.run("match Hunter.java sitter --seed 1").exits(0);
    let ran = ran.says("java.lang.NullPointerException: Cannot invoke \"java.util.List.add(Object)\" because \"this.seen\" is null");
    let ran = ran
        .says("at Bot.note(Bot.java:2)")
        .says("at Bot.maneuver(Bot.java:4)")
        .says("counts = [1, 2]")
        .says("it = 1");
    assert!(!ran.stdout.contains("Iterable"), "{}", ran.stdout);
    scratch.run("grade Hunter.java --matches 4").exits(1).says("NullPointerException");
}

#[test]
fn what_never_ends_is_given_its_line() {
    needs_java!();
    let arena = duels_of(200);
    let play = |members, body| {
        record(&arena, &load(&arena, Game::Tank, &tank(members, body)).unwrap(), "1")
    };
    let stuck = play("", "int x = 0;\nwhile (xcord() > 0) x++;");
    assert!(log_of(&stuck).concat().contains("line 5 (Bot.maneuver)"), "{:?}", stuck.log);
    for (members, body, words, line) in [
        ("int deep(int n) { return deep(n + 1); }", "deep(0);", "StackOverflowError", 2),
        ("static int[] none = new int[-1];", "", "NegativeArraySizeException: -1", 2),
        ("Bot() { while (true) {} }", "", "ran out of fuel", 2),
        ("", "long[] all = new long[1 << 30];", "OutOfMemoryError", 4),
    ] {
        let fault = play(members, body).outcome.faults.remove(0);
        assert!(fault.message.contains(words), "{fault:?}");
        assert_eq!(fault.location.unwrap().line, line, "{words}");
    }
}

#[test]
fn a_harness_without_java_plays_the_rest_and_gives_no_grade() {
    let scratch = Scratch::new();
    scratch.write("Bot.java", HANDOUT);
    let run = |args: &[&str]| {
        crate::support::Ran::of(scratch.command(args).env("HARNESS_JAVA_RUNTIME", ""))
    };
    run(&["match", "hunter"]).exits(0);
    run(&["grade", "Bot.java"]).exits(2).says("this harness has no Java");
}

//! `new` and `build` when things are not as they should be.

use serde_json::json;
use tank_harness::project::Language;

use super::{Student, can_build};
use crate::support::{Ran, Scratch, has_wasi_libc, tank};

#[test]
fn new_prints_the_next_three_commands() {
    let scratch = Scratch::new();
    let ran = scratch.run("new 'My Bot'").exits(0);
    assert!(ran.stdout.ends_with("  cd 'My Bot'\n  harness match . --watch\n  harness grade .\n"));
    scratch.run("new -- -x").exits(0).says("cd ./-x");
}

#[test]
fn new_never_overwrites() {
    let scratch = Scratch::new();
    scratch.write("taken/src/lib.rs", "mine");
    scratch.write("file", "mine");
    for name in ["taken", "file", "."] {
        scratch.run(&format!("new {name}")).exits(2).says("already exists");
    }
    assert_eq!([scratch.read("taken/src/lib.rs"), scratch.read("file")], ["mine", "mine"]);
    assert!(!scratch.path("taken/bot.toml").exists());

    scratch.write("clone/.git/HEAD", "");
    scratch.run("new clone").exits(0);
    scratch.run("new a:b").exits(2).says("leave out colons");
}

#[test]
fn outside_a_project_the_way_in_is_named() {
    let scratch = Scratch::new();
    scratch.run("match .").exits(2).says("harness new my-bot");
    scratch.run("build nowhere").exits(2).says("there is no folder nowhere");
    scratch.write("Cargo.toml", "");
    scratch.run("build").exits(2).says("language = \"rust\"");
    scratch.run("new 'My Bot'").exits(0);
    scratch.run("match .").exits(2).says("cd 'My Bot'");
}

#[test]
fn a_faulty_project_file_is_explained() {
    let scratch = Scratch::new();
    for (text, advice) in [
        ("version = 3\nlater = true", "from a newer harness"),
        ("name = 'a'", "version = 2"),
        ("version = 1\nname = '../a'\nlanguage = 'c'", "cannot name the .wasm file"),
        ("version = 1\nname = 'a'\nlanguage = 'go'", "`rust`, `c`, `cpp`, `assemblyscript`"),
        ("version = 1\nname = 'a'\nlanguage = 'c'\nflag = []", "line 4"),
    ] {
        scratch.write("bot.toml", text);
        scratch.run("build").exits(2).says("bot.toml").says(advice);
    }
}

#[test]
fn a_version_1_project_file_builds_however_it_was_saved() {
    if !can_build(Language::C, "a stored project file") {
        return;
    }
    let student = Student::new("tank", Language::C);
    student.edit("#include \"tank.h\"\nvoid maneuver(void) { bot_log(\"%d\", ANSWER); }\n");
    let windows =
        format!("\u{feff}{}", include_str!("../fixtures/project-v1.txt").replace('\n', "\r\n"));
    student
        .write("bot.toml", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    student.run("match . sitter --max-ticks 1").exits(0).says("stored logs: 42");
}

#[test]
fn a_version_2_project_file_chooses_the_rules_unless_a_contest_file_does() {
    if !can_build(Language::C, "a stored project file") {
        return;
    }
    let student = Student::new("tank", Language::C);
    student.write("bot.toml", include_str!("../fixtures/project-v2.txt"));
    student.run("match . --seed 7").exits(0).says("on points");
    student.write("classic.toml", "");
    assert!(
        !student.run("match . --seed 7 --contest classic.toml").exits(0).stdout.contains("points")
    );
    student.run("new hunt --game snark --preset beacons").exits(2).says("is for tanks");
}

#[test]
fn rust_builds_inside_another_workspace_and_beside_a_shared_target_folder() {
    if !can_build(Language::Rust, "a Rust project's surroundings") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("Cargo.toml", "[workspace]\nmembers = []\n");
    scratch.run("new 2fast").exits(0);
    let mut build = scratch.command(&["build", "2fast/src"]);
    let ran = Ran::of(
        build.env("CARGO_TARGET_DIR", scratch.path("shared")).env("CARGO_NET_OFFLINE", "true"),
    );
    let printed = std::path::PathBuf::from(ran.exits(0).stdout.trim_end());
    assert!(printed.is_absolute() && printed.is_file() && printed.ends_with("2fast/2fast.wasm"));
    assert!(!scratch.path("shared").exists());
}

#[test]
fn a_compile_error_is_shown_and_nothing_stale_is_played() {
    if !can_build(Language::C, "a compile error") {
        return;
    }
    let student = Student::new("tank", Language::C);
    student.write("src/._main.c", "what macOS leaves behind");
    assert_eq!(student.run("match . --json").exits(0).json()["bots"][0]["name"], "my-bot");

    student.edit("#include \"tank.h\"\nvoid maneuver(void) { frie(); }\n");
    let ran = student.run("match . --json").exits(2).says("main.c:2").says("an earlier build");
    assert_eq!(ran.stdout, "");

    student.edit("#include \"tank.h\"\nvoid manuver(void) {}\n");
    student.run("build").exits(0).says("would be refused");
}

#[test]
fn a_missing_compiler_is_named_with_the_way_to_install_it() {
    let languages = [
        (Language::Rust, "Rust (cargo"),
        (Language::C, "clang is not"),
        (Language::Assemblyscript, "Node.js"),
    ];
    for (language, name) in languages {
        let student = Student::new("tank", language);
        let mut build = student.command("build");
        build
            .env("PATH", student.path("nothing"))
            .env("HARNESS_CLANG", "clang")
            .env_remove("RUSTC");
        Ran::of(&mut build).exits(2).says(name).says("install it with:\n  ");
    }
}

/// Builds with nothing on the PATH but these shell scripts.
#[cfg(target_os = "linux")]
fn build_with(student: &Student, tools: &[(&str, &str)]) -> Ran {
    for (name, script) in tools {
        // Another thread's fork could hold the file open, and then it could not be run.
        student.write(&format!("bin/{name}.txt"), format!("#!/bin/sh\n{script}\n"));
        let files =
            [format!("bin/{name}.txt"), format!("bin/{name}")].map(|file| student.path(&file));
        Ran::of(std::process::Command::new("install").args(files)).exits(0);
    }
    Ran::of(student.command("build").env("PATH", student.path("bin")).env_remove("RUSTC")).exits(2)
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_part_of_a_toolchain_is_named_with_its_command() {
    let rust = Student::new("tank", Language::Rust);
    build_with(&rust, &[("rustc", "echo /nowhere")])
        .says("rustup target add wasm32-unknown-unknown");

    let c = Student::new("tank", Language::C);
    let clang = |cases: &str| build_with(&c, &[("clang", &format!("case \"$*\" in {cases} esac"))]);
    clang("*wasm32*) exit 1;;").says("a clang that can make WebAssembly is not");
    clang("*-Wl,*) exit 1;;").says("wasm-ld is not installed").says("sudo apt install lld");
    c.edit("#include <math.h>\n");
    clang("*wasi*) exit 1;;").says("src/main.c includes <math.h>").says("apt install wasi-libc");

    let script = Student::new("tank", Language::Assemblyscript);
    build_with(&script, &[("node", "true")]).says("npm, which fetches");
    build_with(&script, &[("npm", "exit 1")]).says("npm install --save-dev assemblyscript");
}

#[test]
fn new_projects_ask_for_the_assemblyscript_that_is_tested() {
    let wanted = |json: &str| {
        serde_json::from_str::<serde_json::Value>(json).unwrap()["devDependencies"].take()
    };
    let student = Student::new("tank", Language::Assemblyscript);
    let project = std::fs::read_to_string(student.path("package.json")).unwrap();
    assert_eq!(wanted(&project), wanted(include_str!("../toolchains/package.json")));
}

#[test]
fn an_out_of_date_build_is_pointed_out() {
    let student = Student::new("tank", Language::Rust);
    let warns = |command: &str| student.run(command).stderr.contains("is older than src/lib.rs");
    for name in ["my-bot.wasm", "old.wasm"] {
        student.write(name, tank("nop"));
    }
    assert!(!warns("match my-bot.wasm"));
    for name in ["my-bot.wasm", "old.wasm"] {
        let file = std::fs::File::options().write(true).open(student.path(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    for command in ["match", "check", "grade --matches 2", "submit --to ../in --name a"] {
        assert!(warns(&format!("{command} my-bot.wasm")), "{command}");
    }
    assert!(!warns("match old.wasm"));
    student.run("grade '../My Bot' --matches 2").says("is a bot project");
}

#[test]
fn println_in_a_rust_bot_is_pointed_out() {
    let student = Student::new("tank", Language::Rust);
    let warning = |code: &str| {
        student.edit(code);
        student.write("my-bot.wasm", tank("nop"));
        student.run("match my-bot.wasm").exits(0).stderr
    };
    assert!(
        warning("fn f() {\n    eprintln!(); }").contains("src/lib.rs:2: `println!` prints nothing")
    );
    assert_eq!(warning("// println!();\n#[test]\nfn t() { dbg!(); }"), "");
}

#[test]
fn a_misspelt_entry_point_in_c_is_named() {
    if !can_build(Language::C, "a misspelt entry point") || !has_wasi_libc("a misspelt entry point")
    {
        return;
    }
    let student = Student::new("tank", Language::C);
    for header in ["", "#include <stdio.h>\n"] {
        student.edit(&format!("{header}#include \"tank.h\"\nvoid manuver(void) {{ fire(); }}"));
        student.run("check .").exits(1).says("`manuver`").says("did you mean maneuver");
    }
}

#[test]
fn a_fault_in_assemblyscripts_library_names_the_students_function() {
    if !can_build(Language::Assemblyscript, "a backtrace") {
        return;
    }
    let student = Student::new("tank", Language::Assemblyscript);
    student.edit("const a = [1];\nlet n = 0;\nexport function maneuver(): void { n += a[n]; }");
    student.run("match .").exits(0).says("Index out of range").says("src/index/maneuver");
}

#[test]
fn printf_without_a_newline_is_logged_in_its_tick() {
    if !can_build(Language::C, "printf") || !has_wasi_libc("printf") {
        return;
    }
    let student = Student::new("tank", Language::C);
    student.edit("#include <stdio.h>\n#include \"tank.h\"\nvoid maneuver(void) { printf(\"t\"); printf(\"%d\", tick()); }");
    student.run("match . --max-ticks 2 --out m.json").exits(0);
    let expected = [1, 2].map(|tick| json!({"seat": 0, "tick": tick, "text": format!("t{tick}")}));
    assert_eq!(student.run("replay m.json --json").exits(0).json()["log"], json!(expected));
}

//! What docs/development/architecture.md says of the code.

use std::path::PathBuf;

use crate::support::repo;

fn sources() -> Vec<(PathBuf, String, String)> {
    sources_in("harness/core/src")
}

/// Each source file, with its top module and its code less comments and unit tests.
fn sources_in(folder: &str) -> Vec<(PathBuf, String, String)> {
    let root = repo(folder);
    let files = walkdir::WalkDir::new(&root).into_iter().map(|file| file.unwrap().into_path());
    let source = |path: PathBuf| {
        let first = PathBuf::from(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = first.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        let code = Vec::from_iter(lines.filter(|line| !line.trim().starts_with("//"))).join("\n");
        (path, module, code)
    };
    files.filter(|path| path.extension().is_some_and(|end| end == "rs")).map(source).collect()
}

/// The top modules that follow `crate::`, in braces or not.
fn used_modules(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let is_end = |c: char| !c.is_alphanumeric() && c != '_';
    paths.map(|path| path.trim().split(is_end).next().unwrap()).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let lib = std::fs::read_to_string(repo("harness/core/src/lib.rs")).unwrap();
    let declared = lib.lines().map(|line| line.trim_start_matches("pub "));
    let order =
        Vec::from_iter(declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')));
    let place = |module: &str| order.iter().position(|known| *known == module);
    let mut edges = 0;
    for (path, module, code) in sources() {
        assert!(!code.contains("super::super"), "{} hides what it uses", path.display());
        for used in used_modules(&code).into_iter().filter(|used| place(used).is_some()) {
            assert!(place(used) <= place(&module), "{} uses {used}", path.display());
            edges += 1;
        }
    }
    assert!(edges > 100, "only {edges} uses were found");

    let page = std::fs::read_to_string(repo("docs/development/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    assert_eq!(Vec::from_iter(rows.filter(|row| place(row).is_some())), order);
}

#[test]
fn the_core_names_no_flag_and_starts_no_program() {
    for (path, _, code) in sources() {
        // A comment in a file that the core writes may show a command.
        let code = String::from_iter(code.lines().filter(|line| !line.trim().starts_with("# ")));
        let names_flag = code.split("--").skip(1).any(|rest| rest.starts_with(char::is_lowercase));
        assert!(!names_flag, "{} names a flag", path.display());
        assert!(!code.contains("process::"), "{} can start a program", path.display());
    }
}

#[test]
fn shared_code_never_asks_which_game_it_is() {
    let may_ask = [
        "bots/builtin.rs",
        "contest/grading.rs",
        "languages/python/mod.rs",
        "languages/java/mod.rs",
        "languages/java/reference.rs",
    ];
    for (path, _, code) in sources() {
        let asks =
            tank_games::Game::ALL.iter().any(|game| code.contains(&format!("Game::{game:?}")));
        assert_eq!(asks, may_ask.iter().any(|file| path.ends_with(file)), "{}", path.display());
    }
}

#[test]
fn shared_code_never_asks_which_language_it_is() {
    // Besides the descriptions, there are the projects that `harness new` makes.
    let may_ask = [
        "games/src/language.rs",
        "core/src/languages/mod.rs",
        "src/project/manifest.rs",
        "src/project/mod.rs",
        "src/project/scaffold.rs",
    ];
    for folder in ["admission/src", "arena/src", "core/src", "games/src", "server/src", "src"] {
        for (path, _, code) in sources_in(&format!("harness/{folder}")) {
            let is_named =
                |language: &tank_games::Language| code.contains(&format!("Language::{language:?}"));
            let asks = tank_games::Language::ALL.iter().any(is_named);
            let is_own = path.starts_with(repo("harness/core/src/languages/python"));
            assert!(
                is_own || asks == may_ask.iter().any(|file| path.ends_with(file)),
                "{}",
                path.display()
            );
        }
    }
}

//! The cache of compiled bots saves time, and changes nothing else.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, UNIX_EPOCH};

use tank_arena::{Arena, Options};
use tank_games::Rules;

use crate::support::{HARNESS, Ran, Scratch, tank};

const MATCH: [&str; 6] = ["match", "spinner", "random", "--seed", "7", "--json"];

fn play(scratch: &Scratch, cache: &str) -> String {
    Ran::of(scratch.command(&MATCH).env("HARNESS_CACHE_DIR", cache)).exits(0).stdout
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// With a compiler that does not exist, only the cache can give a bot.
fn loads(cache: &Path, compiler: &str, memory_mib: u32, code: &str) -> bool {
    let options = Options {
        jobs: 1,
        compiler: Some(compiler.into()),
        cache: Some(cache.into()),
        ..crate::support::options()
    };
    Arena::new(
        &tank_arena::Sandbox::new(options).unwrap(),
        Rules { memory_mib, ..Rules::default() },
    )
    .unwrap()
    .load("bot", tank(code))
    .is_ok()
}

#[test]
fn a_second_run_compiles_nothing_unless_the_bot_or_the_settings_differ() {
    let scratch = Scratch::new();
    let cache = scratch.path("cache");
    assert!(!loads(&cache, "no-compiler", 64, "nop"));
    assert!(loads(&cache, HARNESS, 64, "nop"));
    assert!(loads(&cache, "no-compiler", 64, "nop"));
    assert!(!loads(&cache, "no-compiler", 64, "nop nop"));
    assert!(!loads(&cache, "no-compiler", 32, "nop"));
}

#[test]
fn a_damaged_or_unusable_cache_changes_no_result() {
    let scratch = Scratch::new();
    let expected = play(&scratch, "cache");
    let [first, second] = &files(&scratch.path("cache"))[..] else { panic!("two bots, two files") };
    let whole = fs::read(first).unwrap();
    let mut flipped = whole.clone();
    flipped[4200] ^= 0xff;
    for damaged in [&flipped[..], &whole[..100], &[], &fs::read(second).unwrap()] {
        fs::write(first, damaged).unwrap();
        assert_eq!(play(&scratch, "cache"), expected);
        assert_eq!(fs::read(first).unwrap(), whole);
    }
    scratch.write("a-file", "");
    assert_eq!(play(&scratch, "a-file/cache"), expected);
    assert_eq!(play(&scratch, ""), expected);
}

#[test]
fn a_full_cache_loses_its_oldest_entries_and_no_other_file() {
    let scratch = Scratch::new();
    let cache = scratch.path("cache");
    assert!(loads(&cache, HARNESS, 64, "nop"));
    let names = ["notes.txt", "older.native", "newer.native"];
    for (second, name) in (1..).zip(names) {
        let sparse = fs::File::create(cache.join(name)).unwrap();
        sparse.set_len(600 << 20).unwrap();
        sparse.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
    }
    assert!(loads(&cache, HARNESS, 64, "nop nop"));
    assert_eq!(names.map(|name| cache.join(name).exists()), [true, false, true]);
    assert!(loads(&cache, "no-compiler", 64, "nop"));
}

#[test]
fn processes_can_fill_one_cache_together() {
    let scratch = Scratch::new();
    let start = || {
        scratch
            .command(&MATCH)
            .env("HARNESS_CACHE_DIR", "cache")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let outputs = [(); 4].map(|()| start()).map(|child| child.wait_with_output().unwrap().stdout);
    let expected = play(&scratch, "");
    assert!(outputs.iter().all(|output| output == expected.as_bytes()));
    assert_eq!(files(&scratch.path("cache")).len(), 2);
}

#[test]
#[cfg(unix)]
fn code_that_others_could_have_written_is_never_loaded() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    let cache = scratch.path("cache");
    assert!(loads(&cache, HARNESS, 64, ""));
    for (path, private) in [(cache.clone(), 0o700), (files(&cache).remove(0), 0o600)] {
        fs::set_permissions(&path, fs::Permissions::from_mode(private | 0o020)).unwrap();
        assert!(!loads(&cache, "no-compiler", 64, ""));
        fs::set_permissions(&path, fs::Permissions::from_mode(private)).unwrap();
        assert!(loads(&cache, "no-compiler", 64, ""));
    }
}

#[test]
fn a_cache_among_the_submissions_is_not_used() {
    let scratch = Scratch::new();
    scratch.write("class/a.wasm", tank(""));
    scratch.write("class/b.wasm", tank("nop"));
    for command in ["tournament", "grade"] {
        Ran::of(
            scratch
                .command(&[command, "class", "--matches", "2"])
                .env("HARNESS_CACHE_DIR", "class/.cache"),
        )
        .exits(0);
        assert_eq!(files(&scratch.path("class/.cache")), [] as [PathBuf; 0]);
    }
}

#[cfg(unix)]
#[test]
fn a_releases_compiled_runtime_is_used_only_if_it_is_whole_and_as_guarded_as_the_program() {
    use std::os::unix::fs::PermissionsExt;
    crate::java::needs_java!();
    let scratch = Scratch::new();
    let (program, folder) =
        (scratch.write("release/harness", ""), scratch.path("release/compiled"));
    let set_mode =
        |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    let loads = |compiler: &str, cache| {
        let options = Options {
            compiler: Some(compiler.into()),
            cache,
            released_program: Some(program.clone()),
            ..crate::support::options()
        };
        let arena =
            Arena::new(&tank_arena::Sandbox::new(options).unwrap(), Rules::default()).unwrap();
        crate::java::load(&arena, tank_games::Game::Tank, crate::java::HANDOUT).is_ok()
    };
    set_mode(&program, 0o755);
    assert!(!loads("no-compiler", None) && loads(HARNESS, Some(folder.clone())));
    let code = files(&folder).into_iter().find(|path| path.extension().is_some()).unwrap();
    for (own, programs, is_used) in
        [(0o644, 0o755, true), (0o664, 0o755, false), (0o664, 0o775, true), (0o646, 0o775, false)]
    {
        set_mode(&code, own);
        set_mode(&program, programs);
        assert_eq!(loads("no-compiler", None), is_used, "{own:o} beside {programs:o}");
    }
    let mut bytes = fs::read(&code).unwrap();
    bytes[5_000] ^= 1;
    fs::write(&code, bytes).unwrap();
    set_mode(&code, 0o644);
    assert!(!loads("no-compiler", None));
}

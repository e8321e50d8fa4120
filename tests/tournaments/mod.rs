//! Tournaments, run folders, shards, contest files and the statistics.

mod cancelling;
mod compare;
mod contest_files;
mod finals;
mod finals_simulations;
mod foreign_files;
mod host_failures;
mod remembering;
mod resuming;
mod sampled;
mod sampled_model;
mod shards;
mod simulations;
mod slips;
mod standings;
mod statistics;
mod stored;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::support::{Scratch, repo};

fn builtin(game: &str, name: &str) -> &'static [u8] {
    tank_core::bots::builtin_wasm(game.parse().unwrap(), name).unwrap()
}

/// A scratch folder with these built-in bots in `class/`.
fn class_of(game: &str, names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        scratch.write(&format!("class/{name}.wasm"), builtin(game, name));
    }
    scratch
}

fn class() -> Scratch {
    class_of("tank", &["hunter", "kiter", "random"])
}

/// The SHA-256 of every file in a folder, hidden ones too, by its path inside.
fn contents(folder: &Path) -> BTreeMap<String, String> {
    let found = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let describe = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        (name, tank_arena::sha256_hex(&std::fs::read(file.path()).unwrap()))
    };
    found.filter(|found| found.file_type().is_file()).map(describe).collect()
}

/// Copies a sample run of `tests/fixtures/` to `run/`, and its bots, by name, to `class/`.
fn sample(name: &str) -> Scratch {
    let (scratch, sample) = (Scratch::new(), repo(&format!("tests/fixtures/{name}")));
    for file in contents(&sample).keys() {
        scratch.write(&format!("run/{file}"), std::fs::read(sample.join(file)).unwrap());
    }
    scratch.write("run/.lock", "");
    let run = tank_core::tournament::Run::open(&sample).unwrap();
    let unqualified = run.roster().unqualified.iter().map(|entry| &entry.bot);
    for bot in run.bots().iter().chain(unqualified) {
        let wasm = std::fs::read(sample.join(format!("bots/{}.wasm", bot.sha256))).unwrap();
        scratch.write(&format!("class/{}.wasm", bot.name), wasm);
    }
    scratch
}

/// The values of one key in a list of objects.
fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

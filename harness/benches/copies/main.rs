//! The figures of docs/instructors/copies.md. It needs clang, Rust's wasm target and the Python
//! runtime, and fails if a figure of `accuracy` misses its target.
//!
//! `cargo bench --bench copies [-- accuracy|speed]`

mod accuracy;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../../tests/copies/derive.rs"]
mod derive;
#[path = "../../../tests/copies/made_up.rs"]
mod made_up;
mod speed;

use std::path::Path;

use anyhow::Result;
use tank_arena::{Arena, Bot, Options, RuntimeFile, Sandbox, Script};
use tank_games::{Game, Language};

type Section = fn() -> Result<()>;

const SECTIONS: [(&str, Section); 2] = [("accuracy", accuracy::run), ("speed", speed::run)];

fn main() -> Result<()> {
    common::run_sections(&SECTIONS, &[], |section| section())
}

fn sandbox(cache: Option<&Path>) -> Result<Sandbox> {
    let given = std::env::var_os("HARNESS_PYTHON_RUNTIME").map(Into::into);
    let runtime = given.unwrap_or_else(|| made_up::repo("target/python/python-runtime.wasm"));
    Sandbox::new(Options {
        jobs: 2,
        compiler: Some(env!("CARGO_BIN_EXE_harness").into()),
        cache: cache.map(Into::into),
        runtimes: [(Language::Python, RuntimeFile(runtime))].into(),
        released_program: None,
        before_compiling: None,
    })
}

fn load(arena: &Arena, name: &str, file: Vec<u8>) -> Result<Bot> {
    if file.starts_with(b"\0asm") {
        return Ok(arena.load(name, file)?);
    }
    let text = String::from_utf8(file.clone())?.replace('\r', "");
    Ok(arena
        .load_script(name, Script { file, text, games: vec![Game::Tank], ..Script::default() })?)
}

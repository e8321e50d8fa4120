//! Building with Cargo.

use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Project;
use super::tool::{self, Tool};

const TARGET: &str = "wasm32-unknown-unknown";
const RUSTUP: &str = "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh";
const ADD_TARGET: &str = "rustup target add wasm32-unknown-unknown";

const RUST: Tool = Tool {
    name: "Rust (cargo and rustc)",
    linux: RUSTUP,
    macos: RUSTUP,
    windows: "winget install Rustlang.Rustup",
};
const WASM_TARGET: Tool = Tool {
    name: "Rust's WebAssembly target",
    linux: "rustup target add wasm32-unknown-unknown\n\
        or, if your Rust came from apt:\n  sudo apt install libstd-rust-dev-wasm32 lld",
    macos: ADD_TARGET,
    windows: ADD_TARGET,
};

pub(crate) fn compile(project: &Project) -> Result<Vec<u8>> {
    ensure_target(project)?;
    // In a folder that projects share, Cargo can take one bot's build for its namesake's.
    let target = project.root.join("target");
    let mut cargo = tool::command("cargo", project);
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    cargo.args(["build", "--release", "--lib", "--target", TARGET]);
    cargo.arg("--message-format=json-render-diagnostics").args(&project.flags);
    let output = RUST.run(cargo.stdout(Stdio::piped()))?;
    tool::ensure_compiled(project, &output)?;

    let wasm = last_wasm(&String::from_utf8_lossy(&output.stdout)).context(
        "Cargo made no .wasm file; in Cargo.toml, put `crate-type = [\"cdylib\"]` under `[lib]`",
    )?;
    Ok(fs_err::read(wasm)?)
}

/// Without the target, Cargo buries the cause under hundreds of errors.
fn ensure_target(project: &Project) -> Result<()> {
    let mut rustc = tool::command(std::env::var_os("RUSTC").unwrap_or("rustc".into()), project);
    rustc.args(["--print", "target-libdir", "--target", TARGET]).stdout(Stdio::piped());
    let output = RUST.run(&mut rustc)?;
    tool::ensure_compiled(project, &output)?;
    let is_there = Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir();
    if is_there { Ok(()) } else { Err(WASM_TARGET.missing()) }
}

/// Dependencies are built first, so the last `.wasm` that Cargo reports is the bot.
fn last_wasm(messages: &str) -> Option<String> {
    messages.lines().rev().find_map(|line| {
        let message: Value = serde_json::from_str(line).ok()?;
        let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
        files.find(|file| file.ends_with(".wasm")).map(str::to_owned)
    })
}

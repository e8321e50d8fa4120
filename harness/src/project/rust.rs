//! Building with Cargo.

use std::path::Path;
use std::process::{Output, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Project;
use super::tool::{self, Tool};

const TARGET: &str = "wasm32-unknown-unknown";
const RUSTUP: &str = "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh";
const ADD_TARGET: &str = "rustup target add wasm32-unknown-unknown";

const NO_SYSTEM_RANDOM: &str = "a crate such as `rand` asks the system for random numbers, and a bot has no system; \
    run `cargo remove rand`, and use the SDK's, which follow the match's seed: `tank_sdk::random::between(1, 6)`";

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
    let messages = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success() || !failed_at_getrandom(project, &messages), NO_SYSTEM_RANDOM);
    tool::ensure_compiled(project, &output)?;

    let wasm = last_wasm(&messages).context(
        "Cargo made no .wasm file; in Cargo.toml, put `crate-type = [\"cdylib\"]` under `[lib]`",
    )?;
    Ok(fs_err::read(wasm)?)
}

/// `rand` and its like depend on it. Its own error recommends a feature that needs a browser.
fn failed_at_getrandom(project: &Project, messages: &str) -> bool {
    let mut tree = tool::command("cargo", project);
    tree.args(["tree", "--offline", "--edges=normal", "--prefix=none", "--target", TARGET]);
    let crates = tree.stdout(Stdio::piped()).stderr(Stdio::null()).output();
    let is_needed = |crates: Output| {
        String::from_utf8_lossy(&crates.stdout).lines().any(|line| line.starts_with("getrandom v"))
    };
    let is_built = |message: Value| {
        message["reason"] == "compiler-artifact"
            && message["target"]["name"] == "getrandom"
            && message["target"]["kind"][0] != "custom-build"
    };
    crates.is_ok_and(is_needed) && !messages.lines().flat_map(serde_json::from_str).any(is_built)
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

//! Building with asc, which npm fetches the first time.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tank_core::text::shell_word;

use super::Project;
use super::tool::{self, Tool};

const ASC_SCRIPT: &str = "node_modules/assemblyscript/bin/asc.js";
const NPM_PROGRAM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const ASC_PROGRAM: &str = if cfg!(windows) { "asc.cmd" } else { "asc" };

const NODE: Tool = Tool {
    name: "Node.js, which runs the AssemblyScript compiler,",
    linux: "sudo apt install nodejs npm",
    macos: "brew install node",
    windows: "winget install OpenJS.NodeJS.LTS",
};
const NPM: Tool = Tool { name: "npm, which fetches the AssemblyScript compiler,", ..NODE };

pub(crate) fn compile(project: &Project) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let wasm = scratch.path().join("bot.wasm");
    let mut asc = compiler(project)?;
    // `--debug` keeps the functions' names, without which a fault points only into the library.
    asc.args([project.language.main_source(), "--optimize", "--debug", "--outFile"]).arg(&wasm);
    // One step of the garbage collector, at its usual size, can take more than a tick's fuel.
    asc.args(["--use", "ASC_GC_GRANULARITY=64"]);
    tool::ensure_compiled(project, &NODE.run(asc.args(&project.flags))?)?;
    Ok(fs_err::read(wasm)?)
}

/// The project's own compiler; failing that, one on the PATH; failing that, a fresh install.
fn compiler(project: &Project) -> Result<Command> {
    let is_on_path = |program: &str| {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&folders).any(|folder| folder.join(program).is_file())
    };
    let mut node = tool::command("node", project);
    ensure!(tool::succeeds(tool::command("node", project).arg("--version")), NODE.missing());
    match installed(project) {
        Some(script) => node.arg(script),
        None if is_on_path(ASC_PROGRAM) => return Ok(tool::command(ASC_PROGRAM, project)),
        None => node.arg(install(project)?),
    };
    Ok(node)
}

fn installed(project: &Project) -> Option<PathBuf> {
    project.root.ancestors().map(|folder| folder.join(ASC_SCRIPT)).find(|script| script.is_file())
}

fn install(project: &Project) -> Result<PathBuf> {
    let mut npm = tool::command(NPM_PROGRAM, project);
    npm.args(["install", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
    if project.root.join("package.json").is_file() {
        // So that the wait is explained, and a machine that is offline says so at once.
        NPM.run(npm.args(["--loglevel=http", "--fetch-retries=0"]))?;
    }
    installed(project).with_context(|| {
        format!(
            "the AssemblyScript compiler is not installed, and npm could not fetch it; \
            with a network, run this once in {}:\n  npm install --save-dev assemblyscript",
            shell_word(&project.root.to_string_lossy())
        )
    })
}

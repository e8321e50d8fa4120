//! Running clang for WebAssembly, and telling which part of it is missing.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tank_core::files::has_extension;

use super::Project;
use super::tool::{self, Tool};

/// The arguments that choose what to build for.
type Target = &'static [&'static str];

const CLANG_VARIABLE: &str = "HARNESS_CLANG";
const SYSROOT_VARIABLE: &str = "WASI_SYSROOT";
/// Apple's own clang cannot make WebAssembly, and Homebrew keeps its one off the PATH.
const HOMEBREW_CLANGS: [&str; 2] =
    ["/opt/homebrew/opt/llvm/bin/clang", "/usr/local/opt/llvm/bin/clang"];

pub(super) const COMPILE: [&str; 5] =
    ["-O2", "-Wall", "-Wextra", "-Werror=implicit-function-declaration", "-Isdk"];
/// With the stack first, an overflow traps instead of overwriting the bot's variables.
const LINK: &str = "-Wl,--stack-first,-z,stack-size=1048576,--strip-debug";
const EXPORT_EVERYTHING: [&str; 2] = ["-fvisibility=default", "-Wl,--export-dynamic"];
pub(super) const WITHOUT_LIBRARY: Target =
    &["--target=wasm32", "-nostdlibinc", "-nostdlib", "-Wl,--no-entry"];
/// One target under its new name and its old; a C library is installed under either.
const WITH_LIBRARY: [Target; 2] = [
    &["--target=wasm32-wasip1", "-mexec-model=reactor"],
    &["--target=wasm32-wasi", "-mexec-model=reactor"],
];

const CLANG: Tool = Tool {
    name: "clang",
    linux: "sudo apt install clang lld",
    macos: "brew install llvm lld",
    windows: "winget install LLVM.LLVM",
};
const WASM_CLANG: Tool = Tool { name: "a clang that can make WebAssembly", ..CLANG };
const LINKER: Tool = Tool { name: "the linker wasm-ld", linux: "sudo apt install lld", ..CLANG };

/// Relative to the project and sorted, so that a build does not depend on where it is made.
pub(super) fn files_in(
    project: &Project,
    folder: &str,
    extensions: &[&str],
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in project.walk(folder) {
        let entry = entry.with_context(|| format!("cannot read the project's {folder} folder"))?;
        if extensions.iter().any(|extension| has_extension(entry.path(), extension)) {
            files.push(entry.path().strip_prefix(&project.root)?.to_owned());
        }
    }
    Ok(files)
}

pub(super) struct Clang<'a> {
    project: &'a Project,
    scratch: tempfile::TempDir,
}

impl<'a> Clang<'a> {
    pub(super) fn new(project: &'a Project) -> Result<Self> {
        Ok(Clang { project, scratch: tempfile::tempdir()? })
    }

    pub(super) fn output(&self) -> PathBuf {
        // The linker stores this name in the module.
        self.scratch.path().join("bot.wasm")
    }

    pub(super) fn command(&self, target: &[&str]) -> Command {
        let homebrew = HOMEBREW_CLANGS.into_iter().find(|clang| Path::new(clang).is_file());
        let program =
            std::env::var_os(CLANG_VARIABLE).unwrap_or(homebrew.unwrap_or("clang").into());
        let mut command = tool::command(program, self.project);
        command.args(target).arg("-o").arg(self.output());
        if let Some(sysroot) = std::env::var_os(SYSROOT_VARIABLE) {
            command.arg(OsString::from_iter(["--sysroot=".into(), sysroot]));
        }
        command
    }

    /// Installations differ too much to be inspected, so each part is tried.
    fn can_build(&self, target: &[&str], source: &str) -> bool {
        let probe = self.scratch.path().join("probe.c");
        std::fs::write(&probe, source).is_ok() && tool::succeeds(self.command(target).arg(probe))
    }

    fn ensure_complete(&self) -> Result<()> {
        ensure!(tool::succeeds(self.command(&[]).arg("--version")), CLANG.missing());
        ensure!(self.can_build(&["--target=wasm32", "-c"], ""), WASM_CLANG.missing());
        ensure!(self.can_build(WITHOUT_LIBRARY, ""), LINKER.missing());
        Ok(())
    }

    /// The arguments with which this source, which uses a library, can be built.
    pub(super) fn library_target(&self, more: &[&str], source: &str) -> Result<Option<Target>> {
        let works = |target: &Target| self.can_build(&[*target, more].concat(), source);
        let target = WITH_LIBRARY.into_iter().find(works);
        if target.is_none() {
            self.ensure_complete()?;
        }
        Ok(target)
    }

    /// Runs a command of this clang's that may fail for the student's mistake.
    pub(super) fn run(&self, command: &mut Command) -> Result<()> {
        let output = CLANG.run(command)?;
        if !output.status.success() {
            self.ensure_complete()?;
        }
        tool::ensure_compiled(self.project, &output)
    }

    /// Finishes a command that has its sources, and gives the module.
    pub(super) fn link(&self, command: &mut Command) -> Result<Vec<u8>> {
        self.run(command.arg(LINK).args(&self.project.flags))?;
        let wasm = fs_err::read(self.output())?;
        // The linker drops a misspelt `maneuver`, so the refusal could not name it.
        let is_refused = tank_admission::admit(&wasm, u32::MAX).is_err();
        if is_refused && tool::succeeds(command.args(EXPORT_EVERYTHING)) {
            return Ok(fs_err::read(self.output())?);
        }
        Ok(wasm)
    }
}

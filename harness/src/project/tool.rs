//! Running a compiler, and saying how to install one.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, anyhow, ensure};

use super::Project;

/// Something that a build needs, and the command that installs it on each system.
pub(crate) struct Tool {
    pub name: &'static str,
    pub linux: &'static str,
    pub macos: &'static str,
    pub windows: &'static str,
}

impl Tool {
    pub(crate) fn missing(&self) -> anyhow::Error {
        let command = match std::env::consts::OS {
            "macos" => self.macos,
            "windows" => self.windows,
            _ => self.linux,
        };
        anyhow!("{} is not installed; install it with:\n  {command}", self.name)
    }

    /// Runs it to its end.
    pub(crate) fn run(&self, command: &mut Command) -> Result<Output> {
        match command.output() {
            Err(error) if error.kind() == ErrorKind::NotFound => Err(self.missing()),
            ran => ran.with_context(|| format!("cannot run {}", command.get_program().display())),
        }
    }
}

/// A command in the project's folder. All that it prints goes to stderr, to keep `--json` clean.
pub(crate) fn command(program: impl AsRef<OsStr>, project: &Project) -> Command {
    let mut command = Command::new(program);
    command.current_dir(&project.root).stdin(Stdio::null());
    command.stdout(std::io::stderr()).stderr(Stdio::inherit());
    command
}

/// Whether it succeeds, without showing what it prints.
pub(crate) fn succeeds(command: &mut Command) -> bool {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|end| end.success())
}

pub(crate) fn ensure_compiled(project: &Project, output: &Output) -> Result<()> {
    let stale = if project.bot_path().exists() { " (it still holds an earlier build)" } else { "" };
    ensure!(
        output.status.success(),
        "cannot build {}.wasm{stale}; mend the first error above, and try again",
        project.name
    );
    Ok(())
}

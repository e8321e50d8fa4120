//! Times a class of 150 from the course's zip to its gradebook: `cargo bench --bench gradebook`.
//!
//! Each run is one command on two threads, with 1,000 matches a student and no cache of compiled bots.

mod class;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use class::System;

const TARGET_SECONDS: f64 = 60.0;

fn main() -> Result<()> {
    for system in [System::Canvas, System::Moodle] {
        let folder = tempfile::tempdir()?;
        let path = |name| folder.path().join(name);
        std::fs::write(path("submissions.zip"), class::zip(&class::download(system)))?;
        std::fs::write(path("export.csv"), class::gradebook(system, false))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_harness"));
        command.current_dir(folder.path()).env("HARNESS_CACHE_DIR", "");
        command.args(["grade", "submissions.zip", "--seed", "benchmark", "--jobs", "2"]);
        command.args(["--gradebook", "export.csv", "--csv", "upload.csv"]);
        if system == System::Canvas {
            command.args(["--column", class::COLUMN]);
        }

        let start = Instant::now();
        let output = command.output()?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let filled = std::fs::read_to_string(path("upload.csv"))?;
        ensure!(filled == class::gradebook(system, true), "the {system:?} gradebook is wrong");
        println!(
            "{system:?}: {} students in {seconds:.1} s (target: under {TARGET_SECONDS} s)",
            class::STUDENTS
        );
    }
    Ok(())
}

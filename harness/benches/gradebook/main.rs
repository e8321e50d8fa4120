//! Times a class from the course's zip to its gradebook: `cargo bench --bench gradebook`.
//!
//! Each run is one command on two threads, with no cache of compiled bots.

mod class;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../../tests/support/upload.rs"]
mod upload;

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};
use class::System;
use common::Timed;
use upload::imported;

fn main() -> Result<()> {
    for system in [System::Canvas, System::Moodle, System::MoodleGroups] {
        let Timed { seconds, peak_mb, .. } = grade(system, 150, true)?;
        println!("{system:?}: 150 students are graded in {seconds:.1} s and {peak_mb:.0} MB");
        let (small, large) = (grade(system, 150, false)?, grade(system, 1_500, false)?);
        let (time, memory) = (large.seconds / small.seconds, large.peak_mb / small.peak_mb);
        let [small, large] =
            [small, large].map(|run| format!("{:.2} s and {:.0} MB", run.seconds, run.peak_mb));
        println!(
            "  All but play: 150 in {small}, 1,500 in {large}: {time:.1} and {memory:.1} times as much"
        );
    }
    Ok(())
}

/// Without `plays`, every file is source code, so that reading and matching are all that is timed.
fn grade(system: System, students: usize, plays: bool) -> Result<Timed> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let mut files = class::download(system, students);
    files.iter_mut().filter(|_| !plays).for_each(|(name, _)| *name += ".rs");
    std::fs::write(path("submissions.zip"), class::zip(&files))?;
    let export = class::gradebook(system, students, false);
    std::fs::write(path("export.csv"), &export)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_harness"));
    // Without play the examples come from a cache, since compiling them would be most of the time.
    let cache = if plays { "" } else { concat!(env!("CARGO_TARGET_TMPDIR"), "/bot-cache") };
    command.current_dir(folder.path()).env("HARNESS_CACHE_DIR", cache).stdout(Stdio::null());
    command.args(["grade", "submissions.zip", "--seed", "benchmark", "--jobs", "2"]);
    command.args(["--gradebook", "export.csv", "--csv", "upload.csv"]);
    if system == System::Canvas {
        command.args(["--column", class::COLUMN]);
    }
    if !plays {
        measure(&mut command)?;
    }
    let cost = measure(&mut command)?;
    let right = class::gradebook(system, students, true);
    let written = std::fs::read_to_string(path("upload.csv"))?;
    ensure!(
        imported(&export, &written) == imported(&right, &right),
        "the {system:?} gradebook is wrong"
    );
    Ok(cost)
}

fn measure(command: &mut Command) -> Result<Timed> {
    let (timed, output) = common::run_timed(command, Duration::from_millis(2))?;
    ensure!(output.status.success(), "grading failed");
    Ok(timed)
}

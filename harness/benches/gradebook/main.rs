//! Times a class from the course's zip to its gradebook: `cargo bench --bench gradebook`.
//!
//! Each run is one command on two threads, with no cache of compiled bots.

mod class;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use class::System;

/// Seconds and megabytes.
type Cost = (f64, f64);

fn main() -> Result<()> {
    for system in [System::Canvas, System::Moodle, System::MoodleGroups] {
        let (seconds, megabytes) = grade(system, 150, true)?;
        println!("{system:?}: 150 students are graded in {seconds:.1} s and {megabytes:.0} MB");
        let [small, large] = [150, 1_500].map(|students| grade(system, students, false));
        let (small, large) = (small?, large?);
        println!(
            "  All but play: 150 in {:.2} s and {:.0} MB, 1,500 in {:.2} s and {:.0} MB: {:.1} and {:.1} times as much",
            small.0,
            small.1,
            large.0,
            large.1,
            large.0 / small.0,
            large.1 / small.1
        );
    }
    Ok(())
}

/// Without `plays`, every file is source code, so that reading and matching are all that is timed.
fn grade(system: System, students: usize, plays: bool) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let mut files = class::download(system, students);
    files.iter_mut().filter(|_| !plays).for_each(|(name, _)| *name += ".rs");
    std::fs::write(path("submissions.zip"), class::zip(&files))?;
    std::fs::write(path("export.csv"), class::gradebook(system, students, false))?;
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
    let right = if plays { right } else { right.replace(",100,", ",0,").replace(",20,", ",0,") };
    ensure!(
        std::fs::read_to_string(path("upload.csv"))? == right,
        "the {system:?} gradebook is wrong"
    );
    Ok(cost)
}

/// The memory is Linux's count of the most that was resident; elsewhere it is 0.
fn measure(command: &mut Command) -> Result<Cost> {
    let (start, mut child, mut peak_kib) = (Instant::now(), command.spawn()?, 0.0);
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        let report =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let peak = report.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak_kib = peak.map_or(Ok(peak_kib), str::parse)?;
        std::thread::sleep(Duration::from_millis(2));
    };
    ensure!(status.success(), "grading failed");
    Ok((start.elapsed().as_secs_f64(), peak_kib * 1024.0 / 1e6))
}

//! What several benchmarks share.

#![allow(dead_code, reason = "each benchmark uses only a part")]

use std::process::{Command, Output};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tank_arena::{Options, Sandbox};
use tank_games::Game;
use tank_games::tank::Preset;
use tank_harness::project::{self, Language};

/// Without the flags that Cargo adds.
pub fn arguments() -> impl Iterator<Item = String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-'))
}

/// Runs the sections that the command line names, or else all but the `long` ones.
pub fn run_sections<S>(
    sections: &[(&str, S)],
    long: &[&str],
    run: fn(&S) -> Result<()>,
) -> Result<()> {
    let chosen = Vec::from_iter(arguments());
    let names = Vec::from_iter(sections.iter().map(|(name, _)| *name));
    ensure!(chosen.iter().all(|word| names.contains(&&**word)), "the sections are {names:?}");
    for (name, section) in sections {
        if chosen.iter().any(|word| word == name) || (chosen.is_empty() && !long.contains(name)) {
            println!("== {name}");
            run(section)?;
        }
    }
    Ok(())
}

pub fn sandbox_on_all_cores() -> Result<Sandbox> {
    let jobs = std::thread::available_parallelism()?.get();
    Sandbox::new(Options { jobs, ..Options::default() })
}

pub fn build_c_tank(preset: Preset, code: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let project = project::create(&folder.path().join("bot"), Game::Tank, preset, Language::C)?;
    std::fs::write(project.root.join(Language::C.main_source()), code)?;
    Ok(std::fs::read(project::build(&project.root)?)?)
}

/// `student.c` says what the values mean.
pub fn classic_student(values: [i32; 4]) -> Result<Vec<u8>> {
    let keys = ["NEAR", "FAR", "HEAD_START", "DAWDLE"].iter().zip(values);
    let defines = String::from_iter(keys.map(|(key, value)| format!("#define {key} {value}\n")));
    build_c_tank(Preset::Classic, &(defines + include_str!("student.c")))
}

/// One of a class of 150 Python bots for the beacons rules. Nearly half have solved the second
/// tutorial, a third are weaker, and the rest have gone further.
pub fn beacons_student(number: usize) -> String {
    const BY_LEVEL: [usize; 5] = [15, 35, 70, 22, 8];
    let places =
        (0..).zip(BY_LEVEL).flat_map(|(level, count)| (0..count).map(move |at| (level, at, count)));
    // The step is prime to 150, so that any stretch of numbers has all the levels.
    let (level, at, count): (u32, _, _) = places.cycle().nth(number * 67 % 150).expect("it cycles");
    let dawdle = 30.0 * at as f64 / count as f64;
    include_str!("student.py")
        .replace("LEVEL = 0", &format!("LEVEL = {level}"))
        .replace("DAWDLE = 0", &format!("DAWDLE = {dawdle:.2}"))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub struct Timed {
    pub seconds: f64,
    /// Of all its threads and children. 0 where there is no `/proc`.
    pub processor_seconds: f64,
    /// Of the harness itself, without the children that compile. 0 where there is no `/proc`.
    pub peak_mb: f64,
}

/// The memory is looked at after each `pause`.
pub fn run_timed(command: &mut Command, pause: Duration) -> Result<(Timed, Output)> {
    let used_before = processor_seconds_of_children().unwrap_or_default();
    let (started, child) = (Instant::now(), command.spawn()?);
    let (id, is_done) = (child.id(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = 0.0;
            while !is_done.load(Relaxed) {
                peak = peak_mb(id).unwrap_or(peak);
                std::thread::sleep(pause);
            }
            peak
        });
        let output = child.wait_with_output();
        let seconds = started.elapsed().as_secs_f64();
        is_done.store(true, Relaxed);
        let processor_seconds = processor_seconds_of_children().unwrap_or_default() - used_before;
        Ok((
            Timed { seconds, processor_seconds, peak_mb: watcher.join().unwrap_or_default() },
            output?,
        ))
    })
}

/// Linux counts it for those that have ended, in hundredths of a second.
fn processor_seconds_of_children() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    fields.map(|field| field.parse::<f64>().ok().map(|ticks| ticks / 100.0)).sum()
}

/// Linux's count of the most memory that a running process has had resident.
pub fn peak_mb(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024.0 / 1e6)
}

//! A scratch folder with an empty cache, in which the real binary is run and timed.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use tank_games::Game;

/// The path of a release build of commit 53fee3f, which had none of the fast paths.
const BASELINE_VARIABLE: &str = "HARNESS_BASELINE";

pub struct Workbench {
    folder: tempfile::TempDir,
    program: PathBuf,
}

pub struct Timed {
    pub seconds: f64,
    /// Of the harness itself, without the children that compile. 0 where there is no `/proc`.
    pub peak_mb: f64,
}

#[derive(Deserialize, PartialEq)]
pub struct Totals {
    pub matches: u64,
    pub ticks: u64,
    /// A shard has none.
    pairings: Option<Value>,
    standings: Option<Vec<Standing>>,
}

impl Totals {
    pub fn overruns(&self) -> u64 {
        let rows = self.standings.iter().flatten();
        rows.map(|row| row.overruns).sum()
    }
}

#[derive(Deserialize, PartialEq)]
struct Standing {
    overruns: u64,
}

pub fn builtin(name: &str) -> Result<&'static [u8]> {
    Ok(tank_core::bots::builtin_wasm(Game::Tank, name)?)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints the median of the rounds, if there were any.
pub fn show_ratio(what: &str, rounds: &[f64], target: &str) {
    if !rounds.is_empty() {
        let median = median(rounds.into());
        println!("{median:.2} times {what} (target: {target}; rounds: {rounds:.2?})");
    }
}

impl Workbench {
    pub fn new() -> Result<Self> {
        Ok(Workbench {
            folder: tempfile::tempdir()?,
            program: env!("CARGO_BIN_EXE_harness").into(),
        })
    }

    /// The same for the binary to compare with, if one was given.
    pub fn baseline() -> Result<Option<Self>> {
        let Some(path) = std::env::var_os(BASELINE_VARIABLE) else {
            println!("the baseline is left out, since {BASELINE_VARIABLE} is not set");
            return Ok(None);
        };
        let program = fs::canonicalize(&path)
            .with_context(|| format!("{BASELINE_VARIABLE} is {path:?}; give a whole path"))?;
        Ok(Some(Workbench { folder: tempfile::tempdir()?, program }))
    }

    pub fn empty_cache(&self) {
        fs::remove_dir_all(self.folder.path().join("cache")).ok();
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().context("no folder")?)?;
        Ok(fs::write(path, bytes)?)
    }

    pub fn megabytes_in(&self, folder: &str) -> f64 {
        let found = walkdir::WalkDir::new(self.folder.path().join(folder)).into_iter().flatten();
        found.filter_map(|it| Some(it.metadata().ok()?.len())).sum::<u64>() as f64 / 1e6
    }

    pub fn run(&self, arguments: &str) -> Result<Timed> {
        let mut command = Command::new(&self.program);
        command
            .args(arguments.split(' '))
            .current_dir(&self.folder)
            .env("HARNESS_CACHE_DIR", "cache");
        command.stdout(File::create(self.folder.path().join("stdout"))?).stderr(Stdio::piped());
        let started = Instant::now();
        let child = command.spawn()?;
        let (id, done) = (child.id(), AtomicBool::new(false));
        std::thread::scope(|scope| {
            let watcher = scope.spawn(|| peak_mb(id, &done));
            let output = child.wait_with_output();
            let seconds = started.elapsed().as_secs_f64();
            done.store(true, Relaxed);
            let output = output?;
            ensure!(
                // 1 is a bot that fails its lab.
                matches!(output.status.code(), Some(0 | 1)),
                "harness {arguments}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            Ok(Timed { seconds, peak_mb: watcher.join().unwrap_or_default() })
        })
    }

    /// The whole command, with its run folder and site.
    pub fn tournament(&self, folder: &str, matches: u32, jobs: u32) -> Result<(Timed, Totals)> {
        self.tournament_with(&format!("{folder} --matches {matches} --jobs {jobs}"))
    }

    pub fn tournament_with(&self, arguments: &str) -> Result<(Timed, Totals)> {
        let timed = self.run(&format!("tournament {arguments} --seed bench --out run --json"))?;
        fs::remove_dir_all(self.folder.path().join("run"))?;
        Ok((timed, serde_json::from_slice(&fs::read(self.folder.path().join("stdout"))?)?))
    }
}

fn peak_mb(process: u32, done: &AtomicBool) -> f64 {
    let high_water_kib = || {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .split_whitespace()
            .next()?
            .parse::<f64>()
            .ok()
    };
    let mut peak = 0.0;
    while !done.load(Relaxed) {
        peak = high_water_kib().unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(20));
    }
    peak * 1024.0 / 1e6
}

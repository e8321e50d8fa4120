//! A scratch folder with an empty cache, in which the real binary is run and timed.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use tank_games::Game;

use crate::common::{Timed, median, run_timed};

/// The path of a release build of commit 53fee3f, which had none of the fast paths.
const BASELINE_VARIABLE: &str = "HARNESS_BASELINE";

/// The same for commit 58100e6, with its Python runtime beside it.
const RELEASE_VARIABLE: &str = "HARNESS_58100E6";

pub struct Workbench {
    folder: tempfile::TempDir,
    program: PathBuf,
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
    pub fn score_of(&self, name: &str) -> Result<f64> {
        let row = self.standings.iter().flatten().find(|row| row.name == name);
        Ok(row.with_context(|| format!("{name} was not ranked"))?.score)
    }

    pub fn finals_matches(&self) -> u64 {
        self.standings.iter().flatten().filter_map(|row| row.finals_matches).sum()
    }

    pub fn first_ranks(&self, count: usize) -> Vec<usize> {
        self.standings.iter().flatten().take(count).map(|row| row.rank).collect()
    }

    pub fn overruns(&self) -> u64 {
        self.standings.iter().flatten().map(|row| row.overruns).sum()
    }
}

#[derive(Deserialize, PartialEq)]
struct Standing {
    name: String,
    score: f64,
    overruns: u64,
    rank: usize,
    finals_matches: Option<u64>,
}

pub fn builtin(name: &str) -> Result<&'static [u8]> {
    Ok(tank_core::bots::builtin_wasm(Game::Tank, name)?)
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
        let program = env!("CARGO_BIN_EXE_harness").into();
        Ok(Workbench { folder: tempfile::tempdir()?, program })
    }

    /// The same for the binary to compare with, if one was given.
    pub fn baseline() -> Result<Option<Self>> {
        Self::named_by(BASELINE_VARIABLE)
    }

    pub fn of_release() -> Result<Option<Self>> {
        Self::named_by(RELEASE_VARIABLE)
    }

    fn named_by(variable: &str) -> Result<Option<Self>> {
        let Some(path) = std::env::var_os(variable) else {
            println!("a comparison is left out, since {variable} is not set");
            return Ok(None);
        };
        let program = fs::canonicalize(&path)
            .with_context(|| format!("{variable} is {path:?}; give a whole path"))?;
        Ok(Some(Workbench { folder: tempfile::tempdir()?, program }))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn empty_cache(&self) {
        fs::remove_dir_all(self.path("cache")).ok();
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().context("no folder")?)?;
        Ok(fs::write(path, bytes)?)
    }

    pub fn megabytes_in(&self, folder: &str) -> f64 {
        let found = walkdir::WalkDir::new(self.path(folder)).into_iter().flatten();
        found.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>() as f64 / 1e6
    }

    pub fn run(&self, arguments: &str) -> Result<Timed> {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.env("HARNESS_CACHE_DIR", "cache");
        command.stdout(File::create(self.path("stdout"))?).stderr(Stdio::piped());
        let (timed, output) = run_timed(&mut command, Duration::from_millis(20))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        // 1 is a bot that fails its lab.
        ensure!(matches!(output.status.code(), Some(0 | 1)), "harness {arguments}: {errors}");
        Ok(timed)
    }

    /// The whole command, with its run folder and site.
    pub fn tournament(&self, folder: &str, matches: u32, jobs: u32) -> Result<(Timed, Totals)> {
        self.tournament_with(&format!("{folder} --matches {matches} --jobs {jobs}"))
    }

    pub fn tournament_with(&self, arguments: &str) -> Result<(Timed, Totals)> {
        let timed = self.run(&format!("tournament {arguments} --seed bench --out run --json"))?;
        fs::remove_dir_all(self.path("run"))?;
        Ok((timed, serde_json::from_slice(&fs::read(self.path("stdout"))?)?))
    }
}

//! One pairing on one core, against the baseline, native code and Robocode; and one match from the command line.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tank_games::Seed;

use crate::common::median;
use crate::native;
use crate::workbench::{Workbench, builtin, show_ratio};

const MATCHES: u32 = 250_000;
const ROUNDS: usize = 7;
/// A shell command that times Robocode and prints `turns_per_s=N`.
const ROBOCODE_VARIABLE: &str = "ROBOCODE_COMMAND";

pub fn write_pair(bench: &Workbench) -> Result<()> {
    bench.write("pair/hunter.wasm", builtin("hunter")?)?;
    bench.write("pair/random.wasm", builtin("random")?)
}

pub fn run(bench: &Workbench) -> Result<()> {
    let baseline = Workbench::baseline()?;
    for bench in baseline.iter().chain([bench]) {
        write_pair(bench)?;
        bench.tournament("pair", 2, 1)?;
    }
    let (mut rates, mut to_native, mut to_baseline) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (timed, totals) = bench.tournament("pair", MATCHES, 1)?;
        rates.push(totals.ticks as f64 / timed.seconds);
        let started = Instant::now();
        let ticks = native::play(&Seed::new("bench"), MATCHES);
        to_native.push(timed.seconds / started.elapsed().as_secs_f64());
        ensure!(
            ticks == totals.ticks,
            "the native strategies no longer play the bots' matches; update native.rs"
        );
        if let Some(baseline) = &baseline {
            let (before, same_totals) = baseline.tournament("pair", MATCHES, 1)?;
            ensure!(totals == same_totals, "the baseline's results differ");
            to_baseline.push(before.seconds / timed.seconds);
        }
    }
    let sandboxed = median(rates);
    println!("hunter against random: {sandboxed:.0} ticks/s");
    show_ratio("as long as native code", &to_native, "3 or less");
    show_ratio("as fast as the baseline", &to_baseline, "2.5 or more");
    let Ok(command) = std::env::var(ROBOCODE_VARIABLE) else {
        println!("Robocode was left out, since {ROBOCODE_VARIABLE} is not set");
        return Ok(());
    };
    let output = String::from_utf8(Command::new("sh").args(["-c", &command]).output()?.stdout)?;
    let rate = output.split_whitespace().rev().find_map(|word| word.strip_prefix("turns_per_s="));
    let rate: f64 = rate.context("Robocode's command printed no turns_per_s")?.parse()?;
    println!("Robocode: {rate:.0} turns/s; the harness does {:.0} times that", sandboxed / rate);
    Ok(())
}

pub fn single_match(bench: &Workbench) -> Result<()> {
    let play = || Ok(bench.run("match hunter random --seed bench")?.seconds * 1e3);
    let cold = play()?;
    let cached = median((0..31).map(|_| play()).collect::<Result<_>>()?);
    println!("harness match: {cached:.1} ms cached, {cold:.0} ms when it compiles both bots");
    Ok(())
}

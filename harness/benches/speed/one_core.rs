//! One pairing on one core, against native code and against Robocode; and one match from the command line.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tank_games::Seed;

use crate::native;
use crate::workbench::{Workbench, builtin, median};

const MATCHES: u32 = 60_000;
const ROUNDS: usize = 5;
/// A shell command that times Robocode and prints `turns_per_s=N`.
const ROBOCODE_VARIABLE: &str = "ROBOCODE_COMMAND";

pub fn write_pair(bench: &Workbench) -> Result<()> {
    ["hunter", "random"]
        .iter()
        .try_for_each(|name| bench.write(&format!("pair/{name}.wasm"), builtin(name)?))
}

pub fn run(bench: &Workbench) -> Result<()> {
    write_pair(bench)?;
    bench.tournament("pair", 2, 1)?;
    let (mut sandboxed, mut natively) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (timed, totals) = bench.tournament("pair", MATCHES, 1)?;
        let started = Instant::now();
        let ticks = native::play(&Seed::new("bench"), MATCHES);
        natively.push(ticks as f64 / started.elapsed().as_secs_f64());
        sandboxed.push(totals.ticks as f64 / timed.seconds);
        ensure!(
            ticks == totals.ticks,
            "the native strategies no longer play the bots' matches; update native.rs"
        );
    }
    let (sandboxed, natively) = (median(sandboxed), median(natively));
    println!(
        "hunter against random: {sandboxed:.0} ticks/s; native {natively:.0} ticks/s; {:.1} times as long",
        natively / sandboxed
    );
    match std::env::var(ROBOCODE_VARIABLE) {
        Err(_) => println!("Robocode was left out, since {ROBOCODE_VARIABLE} is not set"),
        Ok(command) => {
            let output =
                String::from_utf8(Command::new("sh").args(["-c", &command]).output()?.stdout)?;
            let rate = output
                .split_whitespace()
                .filter_map(|word| word.strip_prefix("turns_per_s="))
                .next_back();
            let rate: f64 = rate.context("Robocode's command printed no turns_per_s")?.parse()?;
            println!(
                "Robocode: {rate:.0} turns/s; the harness does {:.0} times that",
                sandboxed / rate
            );
        }
    }
    Ok(())
}

pub fn single_match(bench: &Workbench) -> Result<()> {
    let play = || Ok(bench.run("match hunter random --seed bench")?.seconds * 1e3);
    let cold = play()?;
    let cached = median((0..31).map(|_| play()).collect::<Result<_>>()?);
    println!("harness match: {cached:.1} ms cached, {cold:.0} ms when it compiles both bots");
    Ok(())
}

//! Class-sized tournaments: threads, time and memory.

use anyhow::{Context, Result};

use crate::one_core;
use crate::workbench::{Workbench, builtin, median};

const CLASS: usize = 150;
const ROUNDS: usize = 7;

/// One of 150 different programs: each has its own tolerance for aiming, and so its own compiled code.
/// Past 150 they repeat, with a custom section to make each file distinct.
fn variant(number: usize) -> Result<Vec<u8>> {
    // `f64.const tolerance; f64.gt`, from the bots' `error.abs() > 1.0`.
    let code = |tolerance: f64| [&[0x44][..], &tolerance.to_le_bytes(), &[0x64]].concat();
    let mut wasm = builtin(["hunter", "kiter", "tracker"][number % 3])?.to_vec();
    let at = wasm
        .windows(10)
        .position(|bytes| bytes == code(1.0))
        .context("the bots no longer aim as they did")?;
    wasm[at..at + 10].copy_from_slice(&code(1.0 + (number % CLASS) as f64 / 200.0));
    wasm.extend([0, 5, 0]);
    wasm.extend((number as u32).to_le_bytes());
    Ok(wasm)
}

fn write_class(bench: &Workbench, size: usize) -> Result<String> {
    let folder = format!("class-{size}");
    (0..size).try_for_each(|number| {
        bench.write(&format!("{folder}/bot-{number:04}.wasm"), &variant(number)?)
    })?;
    Ok(folder)
}

pub fn threads(bench: &Workbench) -> Result<()> {
    one_core::write_pair(bench)?;
    for (folder, matches) in [("pair".into(), 100_000), (write_class(bench, CLASS)?, 4)] {
        bench.tournament(&folder, 2, 2)?;
        let seconds = |jobs| anyhow::Ok(bench.tournament(&folder, matches, jobs)?.0.seconds);
        let rounds =
            (0..ROUNDS).map(|_| Ok([seconds(1)?, seconds(2)?])).collect::<Result<Vec<_>>>()?;
        // A shared machine's other guests only ever add time.
        let best =
            |jobs: usize| rounds.iter().map(|round| round[jobs - 1]).fold(f64::MAX, f64::min);
        let gains: Vec<f64> = rounds.iter().map(|[one, two]| one / two).collect();
        println!(
            "{folder}: two threads give {:.2} times one at their best, and {:.2} in the median of {gains:.2?}",
            best(1) / best(2),
            median(gains.clone())
        );
    }
    Ok(())
}

fn report(bench: &Workbench, size: usize, matches: u32) -> Result<()> {
    let (timed, totals) = bench.tournament(&write_class(bench, size)?, matches, 2)?;
    println!(
        "{size} bots, {} matches, {} ticks: {:.1} s, {:.0} MB; {:.0} µs a match, {:.0} bytes a pairing",
        totals.matches,
        totals.ticks,
        timed.seconds,
        timed.peak_mb,
        timed.seconds * 1e6 / totals.matches as f64,
        timed.peak_mb * 1e6 / (size * (size - 1) / 2) as f64
    );
    Ok(())
}

/// From an empty cache.
pub fn full_size(bench: &Workbench) -> Result<()> {
    report(bench, CLASS, 100)
}

pub fn scale(bench: &Workbench) -> Result<()> {
    bench.tournament(&write_class(bench, CLASS)?, 2, 2)?;
    [CLASS, 500, 1_500].into_iter().try_for_each(|size| report(bench, size, 2))
}

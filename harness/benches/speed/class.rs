//! Class-sized tournaments: threads, time and memory.

use anyhow::{Context, Result, ensure};

use crate::common::{Timed, median};
use crate::workbench::{Totals, Workbench, builtin, show_ratio};
use crate::{one_core, slow};

const CLASS: usize = 150;
const THREAD_ROUNDS: usize = 5;
const CLASS_ROUNDS: usize = 2;
/// The baseline needs about an hour for the messy class, so both play only some of its shards.
const MESSY_SHARDS: u32 = 120;
const MESSY_ROUNDS: u32 = 4;

/// One of 150 different programs: each has its own tolerance for aiming, and so its own compiled code.
/// Past 150 they repeat.
fn variant(number: usize) -> Result<Vec<u8>> {
    // `f64.const tolerance; f64.gt`, from the bots' `error.abs() > 1.0`.
    let code = |tolerance: f64| [&[0x44][..], &tolerance.to_le_bytes(), &[0x64]].concat();
    let mut wasm = builtin(["hunter", "kiter", "tracker"][number % 3])?.to_vec();
    let at = wasm.windows(10).position(|bytes| bytes == code(1.0));
    let at = at.context("the bots no longer aim as they did")?;
    wasm[at..at + 10].copy_from_slice(&code(1.0 + (number % CLASS) as f64 / 200.0));
    Ok(numbered(wasm, number))
}

/// Adds a custom section, which makes the file distinct.
fn numbered(wasm: Vec<u8>, number: usize) -> Vec<u8> {
    [&wasm[..], &[0, 5, 0], &(number as u32).to_le_bytes()].concat()
}

fn write_class(bench: &Workbench, size: usize) -> Result<String> {
    let folder = format!("class-{size}");
    for number in 0..size {
        bench.write(&format!("{folder}/bot-{number:04}.wasm"), &variant(number)?)?;
    }
    Ok(folder)
}

pub fn threads(bench: &Workbench) -> Result<()> {
    one_core::write_pair(bench)?;
    for (folder, matches) in [("pair".into(), 100_000), (write_class(bench, CLASS)?, 4)] {
        bench.tournament(&folder, 2, 2)?;
        let seconds = |jobs| anyhow::Ok(bench.tournament(&folder, matches, jobs)?.0.seconds);
        let rounds = (0..THREAD_ROUNDS)
            .map(|_| Ok([seconds(1)?, seconds(2)?]))
            .collect::<Result<Vec<_>>>()?;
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

fn report(bench: &Workbench, size: usize, matches: u32) -> Result<(Timed, Totals)> {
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
    Ok((timed, totals))
}

/// From an empty cache.
pub fn full_size(bench: &Workbench) -> Result<()> {
    let baseline = Workbench::baseline()?;
    let mut ratios = Vec::new();
    for _ in 0..CLASS_ROUNDS {
        bench.empty_cache();
        let (timed, totals) = report(bench, CLASS, 100)?;
        if let Some(baseline) = &baseline {
            baseline.empty_cache();
            print!("baseline: ");
            let (before, same_totals) = report(baseline, CLASS, 100)?;
            ensure!(totals == same_totals, "the baseline's results differ");
            ratios.push(before.seconds / timed.seconds);
        }
    }
    show_ratio("as fast as the baseline", &ratios, "2 or more, in under 200 MB");
    Ok(())
}

/// The class with five endless loops and ten champions among it, compiled already.
fn write_messy_class(bench: &Workbench) -> Result<String> {
    let folder = write_class(bench, CLASS)?;
    let loops = ["loop", "loopq", "loopfire", "looplog", "loop"].map(slow::named);
    let champions = vec![builtin("champion")?.to_vec(); 10];
    for (number, wasm) in loops.into_iter().chain(champions).enumerate() {
        bench.write(&format!("{folder}/bot-{:04}-b.wasm", number * 10), &numbered(wasm, number))?;
    }
    bench.tournament_with(&format!("{folder} --matches 2 --max-ticks 1 --jobs 2"))?;
    Ok(folder)
}

pub fn messy(bench: &Workbench) -> Result<()> {
    let Some(baseline) = Workbench::baseline()? else { return Ok(()) };
    let folder = write_messy_class(bench)?;
    write_messy_class(&baseline)?;
    bench.write("stuck.toml", b"version = 1\n[rules.tank]\nstuck_ticks = 50\n")?;
    let (mut with_rule, mut before) = (0.0, 0.0);
    for shard in 1..=MESSY_ROUNDS {
        let arguments = format!("{folder} --matches 100 --jobs 2 --shard {shard}/{MESSY_SHARDS}");
        let (timed, totals) =
            bench.tournament_with(&format!("{arguments} --contest stuck.toml"))?;
        let (timed_before, totals_before) = baseline.tournament_with(&arguments)?;
        ensure!(totals.matches == totals_before.matches, "the baseline's shards differ");
        let (new, old) = (timed.seconds, timed_before.seconds);
        println!("shard {shard}/{MESSY_SHARDS}: {new:.1} s; baseline {old:.1} s");
        (with_rule, before) = (with_rule + new, before + old);
    }
    let whole = f64::from(MESSY_SHARDS) / f64::from(MESSY_ROUNDS);
    println!(
        "{:.1} times as fast under stuck_ticks = 50 as the baseline (target: 5 or more); for the whole class, about {:.0} s against {:.0} s",
        before / with_rule,
        with_rule * whole,
        before * whole
    );
    Ok(())
}

pub fn scale(bench: &Workbench) -> Result<()> {
    bench.tournament(&write_class(bench, CLASS)?, 2, 2)?;
    [CLASS, 500, 1_500].into_iter().try_for_each(|size| report(bench, size, 2).map(drop))
}

//! Python bots: one against the baseline's `hunter`, one match from the command line, and a class.

use anyhow::{Result, ensure};

use crate::common::{Timed, median};
use crate::one_core;
use crate::workbench::{Workbench, builtin, show_ratio};

const CHASE: &str = include_str!("../../../tests/python/bots/chase.py");
const RICH: &str = include_str!("../../../tests/python/bots/rich.py");
const MATCHES: u32 = 20_000;
const ROUNDS: usize = 7;
const CLASS: usize = 150;

pub fn run(bench: &Workbench) -> Result<()> {
    single_match(bench)?;
    against_compiled_code(bench)?;
    class(bench)
}

fn single_match(bench: &Workbench) -> Result<()> {
    for (name, text) in [("chase.py", CHASE), ("rich.py", RICH)] {
        bench.write(name, text.as_bytes())?;
        let play = || Ok(bench.run(&format!("match {name} --seed bench"))?.seconds);
        let first = play()?;
        let warm = median((0..15).map(|_| play()).collect::<Result<_>>()?);
        println!(
            "harness match {name}: {warm:.2} s (target: under 0.5), and {first:.1} s at first"
        );
    }
    Ok(())
}

fn against_compiled_code(bench: &Workbench) -> Result<()> {
    for (name, text) in [("chase", CHASE), ("rich", RICH)] {
        bench.write(&format!("{name}/{name}.py"), text.as_bytes())?;
        bench.write(&format!("{name}/random.wasm"), builtin("random")?)?;
    }
    let (timed, totals) = bench.tournament("rich", MATCHES, 1)?;
    let overruns = totals.overruns();
    println!(
        "rich.py: {:.0} µs a match; {overruns} overruns in {} ticks (target: 0)",
        timed.seconds * 1e6 / f64::from(MATCHES),
        totals.ticks
    );

    let Some(baseline) = Workbench::baseline()? else { return Ok(()) };
    one_core::write_pair(&baseline)?;
    baseline.tournament("pair", 2, 1)?;
    let round = |_| {
        let seconds = bench.tournament("chase", MATCHES, 1)?.0.seconds;
        Ok([seconds, baseline.tournament("pair", MATCHES, 1)?.0.seconds])
    };
    let rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    let micros = median(rounds.iter().map(|[own, _]| own * 1e6 / f64::from(MATCHES)).collect());
    println!("chase.py: {micros:.0} µs a match");
    let ratios = Vec::from_iter(rounds.iter().map(|[own, hunter]| own / hunter));
    show_ratio("as long as the baseline's hunter", &ratios, "18 or less");
    Ok(())
}

/// Half are plain and half use dataclasses, enums and `print`. Each keeps its own distance.
fn class(bench: &Workbench) -> Result<()> {
    for number in 0..CLASS {
        let text = [CHASE, RICH][number % 2];
        ensure!(text.contains("150"), "the bots no longer keep a distance of 150");
        let own = text.replace("150", &format!("{:.1}", 120.0 + number as f64 / 2.0));
        bench.write(&format!("class/bot-{number:03}.py"), own.as_bytes())?;
    }
    let Timed { seconds, peak_mb, .. } = bench.run("tournament class --matches 2 --max-ticks 1 --shard 1/100000 --seed bench --jobs 2 --out loaded")?;
    println!("loading {CLASS}: {seconds:.1} s (target: under 30), {peak_mb:.0} MB (under 1,000)");
    let Timed { seconds, peak_mb, .. } = bench.run("grade class --seed bench --jobs 2")?;
    println!("grading {CLASS}: {seconds:.0} s (target: under 180), {peak_mb:.0} MB");
    let Timed { seconds, peak_mb, .. } =
        bench.run("tournament class --matches 2 --seed bench --jobs 2 --out run")?;
    let size = bench.megabytes_in("run");
    println!(
        "2 matches a pairing: {seconds:.0} s, {peak_mb:.0} MB; a run folder of {size:.1} MB (target: under 30)"
    );
    Ok(())
}

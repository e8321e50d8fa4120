//! What it costs to grade the slow bots of a real class.

use anyhow::Result;

use crate::common::median;
use crate::slow;
use crate::workbench::{Workbench, show_ratio};

const ROUNDS: usize = 5;
const LOOP_MATCHES: u32 = 20;
const LAB_MATCHES: u32 = 1_000;

fn grade(bench: &Workbench, name: &str, matches: u32) -> Result<f64> {
    let arguments = format!("grade {name}.wasm --seed bench --matches {matches} --jobs 1");
    Ok(bench.run(&arguments)?.seconds)
}

/// By bot, the seconds of each round.
fn rounds<const N: usize>(
    bench: &Workbench,
    names: [&str; N],
    matches: u32,
) -> Result<[Vec<f64>; N]> {
    let mut seconds = names.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for (name, seconds) in names.iter().zip(&mut seconds) {
            seconds.push(grade(bench, name, matches)?);
        }
    }
    for (name, seconds) in names.iter().zip(&seconds) {
        println!("{name}: {:.2} s for {matches} matches", median(seconds.clone()));
    }
    Ok(seconds)
}

fn ratios(seconds: &[f64], others: &[f64]) -> Vec<f64> {
    seconds.iter().zip(others).map(|(seconds, other)| seconds / other).collect()
}

pub fn run(bench: &Workbench) -> Result<()> {
    let baseline = Workbench::baseline()?;
    for (name, wasm) in slow::all() {
        for bench in baseline.iter().chain([bench]) {
            bench.write(&format!("{name}.wasm"), &wasm)?;
            grade(bench, name, 2)?;
        }
    }
    let [plain, query, fire, _] =
        rounds(bench, ["loop", "loopq", "loopfire", "looplog"], LOOP_MATCHES)?;
    show_ratio("the plain loop for loopq", &ratios(&query, &plain), "2 or less");
    show_ratio("the plain loop for loopfire", &ratios(&fire, &plain), "2 or less");

    let [nothing, array] = rounds(bench, ["nothing", "arrayinit60"], LAB_MATCHES)?;
    show_ratio("a bot that does nothing for arrayinit60", &ratios(&array, &nothing), "10 or less");

    if let Some(baseline) = &baseline {
        for (name, _) in slow::all() {
            let [now, before] = [bench, baseline].map(|bench| grade(bench, name, LOOP_MATCHES));
            println!("{name}: {:.1} times as fast as the baseline", before? / now?);
        }
    }
    Ok(())
}

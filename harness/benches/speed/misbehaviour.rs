//! What each misbehaving bot makes a 2,000-tick match cost, beside a plain endless loop.

use anyhow::Result;

use crate::workbench::Workbench;

#[path = "../../../tests/sandbox/misbehaving.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod misbehaving;

pub fn run(bench: &Workbench) -> Result<()> {
    let mut times = Vec::new();
    for bot in misbehaving::all() {
        bench.write(&format!("{}.wasm", bot.name), &bot.wasm)?;
        let timed = bench.run(&format!("match {}.wasm sitter --seed bench", bot.name))?;
        times.push((timed.seconds, bot.name));
    }
    times.sort_by(|a, b| b.0.total_cmp(&a.0));
    let plain =
        times.iter().find(|(_, name)| *name == "loops").map_or(f64::NAN, |(seconds, _)| *seconds);
    for (seconds, name) in times {
        println!("{name:<28} {seconds:6.2} s {:6.1} times the plain loop", seconds / plain);
    }
    Ok(())
}

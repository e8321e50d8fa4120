//! How long the debugger takes to open a tick.

use std::time::Instant;

use anyhow::Result;
use tank_arena::{OfEachTick, Options, RuntimeFile, Sandbox, Watch};
use tank_core::bots::{Format, builtin_wasm, example_script};
use tank_core::contest::Contest;
use tank_core::lab::Lab;
use tank_core::report::{self, PackedTrace};
use tank_games::{Game, Language, Location, Seed};

use crate::solutions;
use crate::workbench::{Workbench, show_ratio};

const ROUNDS: u32 = 15;
/// As many as the workbench asks for at once.
const STEPS: u32 = 500;

/// Both sides leave out loading the script, which takes as long in each.
pub fn run(_: &Workbench) -> Result<()> {
    let runtime = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/python/python-runtime.wasm");
    let runtimes = [(Language::Python, RuntimeFile(runtime.into()))].into();
    let sandbox = Sandbox::new(Options { runtimes, ..Options::default() })?;
    let contest = Contest::of_upload(b"[rules.tank]\npreset = 'beacons'", ".".as_ref())?;
    let lab = Lab::new(contest, &sandbox)?;
    let other = lab.load(Format::Wasm, builtin_wasm(Game::Tank, "pathfinder")?.into())?;
    let example = |name| example_script(Language::Python, name).unwrap_or_default();
    for (name, text) in [
        ("the second tutorial's solution", solutions::tutorial(1).into()),
        ("timekeeper.py", example("timekeeper")),
        ("planner.py", example("planner")),
    ] {
        let own = lab.load(Format::Script(Language::Python), text.into())?;
        let (mut of_tick, mut of_line) = (Vec::new(), Vec::new());
        for round in 0..ROUNDS {
            let (setup, started) = (lab.setup(&Seed::new("debugger"), round), Instant::now());
            let replay = lab.record((&own, "own"), Some((&other, "other")), setup.clone())?;
            report::viewer(&replay)?;
            let playing = started.elapsed().as_secs_f64();
            let look = |tick, of_each_tick| {
                let (started, watch) =
                    (Instant::now(), Watch { seat: setup.seat, tick, of_each_tick });
                let trace = lab.trace(&own, Some(&other), setup.clone(), &watch)?;
                let first = trace.steps.first().map(|step| Location {
                    file: trace.texts[step.file as usize].clone(),
                    line: step.line,
                });
                serde_json::to_vec(&PackedTrace::from(trace))?;
                anyhow::Ok((started.elapsed().as_secs_f64() / playing, first))
            };
            let (ratio, first) = look(Some((replay.outcome.ticks, 0..STEPS)), OfEachTick::Nothing)?;
            of_tick.push(ratio);
            of_line.extend(
                first
                    .map(|line| look(None, OfEachTick::Line(line)))
                    .transpose()?
                    .map(|(ratio, _)| ratio),
            );
        }
        println!("{name}:");
        show_ratio("as long as the match, to open its last tick", &of_tick, "2 or less");
        show_ratio("as long, to mark a line in every tick", &of_line, "none");
    }
    Ok(())
}

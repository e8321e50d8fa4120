//! Python under the beacons rules: whether it is fair, and how fast it is.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tank_core::bots::example_script;
use tank_games::Language;

use crate::common::{beacons_student, median};
use crate::workbench::{Workbench, builtin, show_ratio};
use crate::{one_core, solutions};

const LITERAL_PORT: &str = include_str!("../../../tests/python/bots/timekeeper_port.py");
const SEARCH: &str = include_str!("search.py");
const NATIVE_PYTHON: &str = "../target/python/cpython/native/bin/python3.13";
const ROUNDS: usize = 7;
const SEARCHES: u32 = 20_000;

pub fn fairness(bench: &Workbench) -> Result<()> {
    let examples = ["pathfinder", "appraiser", "timekeeper", "planner"]
        .map(|name| (name, name, example_script(Language::Python, name).unwrap_or_default()));
    let literal = ("timekeeper_port", "timekeeper", LITERAL_PORT.into());
    for (name, original, text) in examples.into_iter().chain([literal]) {
        bench.write(&format!("{name}/port.py"), text.as_bytes())?;
        bench.write(&format!("{name}/original.wasm"), builtin(original)?)?;
        let (_, totals) =
            bench.tournament_with(&format!("{name} --preset beacons --matches 400"))?;
        let (score, overruns) = (100.0 * totals.score_of("port")?, totals.overruns());
        println!("{name}.py scores {score:.1}% (target: 45 to 55), with {overruns} overruns");
    }
    Ok(())
}

pub fn speed(bench: &Workbench) -> Result<()> {
    against_native_python(bench)?;
    let Some(before) = Workbench::of_release()? else { return Ok(()) };
    for bench in [bench, &before] {
        bench.write("solution/solution.py", solutions::tutorial(1).as_bytes())?;
        bench.write("solution/pathfinder.wasm", builtin("pathfinder")?)?;
        one_core::write_pair(bench)?;
    }
    for (what, entries, matches, target) in [
        ("the second tutorial's solution", "solution --preset beacons", 60, "4 or more"),
        ("hunter against random", "pair", 100_000, "1 or more"),
    ] {
        let (mut own, mut ratios) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            own.push(seconds_a_match(bench, entries, matches)?);
            ratios.push(seconds_a_match(&before, entries, matches)? / own[own.len() - 1]);
        }
        println!("{what}: {:.3} ms a match", 1e3 * median(own));
        show_ratio("as fast as 58100e6", &ratios, target);
    }
    Ok(())
}

/// A whole class, against the round robin that the last release would have played.
pub fn python_class(bench: &Workbench) -> Result<()> {
    const CLASS: usize = 150;
    /// Each has one seed of so many of the pairings, where the whole has 50 of all.
    const SHARDS: u32 = 30;
    let write_class = |bench: &Workbench| {
        let write =
            |bot| bench.write(&format!("class/{bot:03}.py"), beacons_student(bot).as_bytes());
        (0..CLASS).try_for_each(write)?;
        // Python is compiled once for a machine.
        bench.run("check class/000.py --preset beacons")
    };
    write_class(bench)?;
    let (timed, totals) =
        bench.tournament_with("class --preset beacons --matches-each 300 --finals 5 --jobs 2")?;
    println!(
        "{CLASS} bots, {} matches and {} in the finals: {:.0} s of processor time, {:.0} MB; the first ranks are {:?}",
        totals.matches,
        totals.finals_matches(),
        timed.processor_seconds,
        timed.peak_mb,
        totals.first_ranks(6)
    );
    let Some(before) = Workbench::of_release()? else { return Ok(()) };
    write_class(&before)?;
    let shard = |count| {
        before.tournament_with(&format!(
            "class --preset beacons --matches 2 --jobs 2 --shard 1/{count}"
        ))
    };
    let ((start, few), (shard, many)) = (shard(100_000)?, shard(SHARDS)?);
    let a_match =
        (shard.processor_seconds - start.processor_seconds) / (many.matches - few.matches) as f64;
    let whole = a_match * (100 * CLASS * (CLASS - 1) / 2) as f64;
    println!(
        "58100e6 would take {:.0} hours of processor time, from {} matches; this took {:.2}% of that (target: under 1)",
        whole / 3_600.0,
        many.matches,
        100.0 * timed.processor_seconds / whole
    );
    Ok(())
}

/// Of the matches alone, without starting Python or making the site.
pub fn seconds_a_match(bench: &Workbench, entries: &str, matches: u32) -> Result<f64> {
    let time = |matches: u32| {
        let arguments = format!("{entries} --matches {matches} --jobs 1 --shard 1/1");
        anyhow::Ok(bench.tournament_with(&arguments)?.0.seconds)
    };
    let start = time(2)?.min(time(2)?);
    Ok((time(2 + matches)? - start) / f64::from(matches))
}

fn against_native_python(bench: &Workbench) -> Result<()> {
    bench.write("search/search.py", SEARCH.as_bytes())?;
    bench.write("search/sitter.wasm", builtin("sitter")?)?;
    let timing = format!(
        "{}\nimport timeit\nprint(timeit.timeit(lambda: search((0, 0)), number={SEARCHES}))",
        SEARCH.replace("import tank", "")
    );
    let round = |_| {
        let own =
            seconds_a_match(bench, "search --fuel 10000000 --max-ticks 1000", SEARCHES / 1_000)?;
        let python = Path::new(env!("CARGO_MANIFEST_DIR")).join(NATIVE_PYTHON);
        let output = Command::new(python).args(["-I", "-c", &timing]).output()?;
        ensure!(output.status.success(), "the native Python failed; run runtime/build.sh");
        let native: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
        Ok(own * f64::from(SEARCHES / 1_000) / native)
    };
    let ratios = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    show_ratio("as long as native CPython, for a search over tuples", &ratios, "3 or less");
    Ok(())
}

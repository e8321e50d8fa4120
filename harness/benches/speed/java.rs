//! Java beside Python.

use anyhow::Result;
use tank_core::bots::example_script;
use tank_games::Language;

use crate::beacons::seconds_a_match;
use crate::common::median;
use crate::workbench::{Workbench, builtin, show_ratio};

const ROUNDS: usize = 7;
const CLASS: usize = 150;

/// The same bot in each language, which chases and aims to within `TOLERANCE` degrees.
const BOTS: [(&str, &str); 2] = [
    (
        "java",
        "public class Bot extends Tank {
    public void maneuver() {
        Point enemy = enemy().position();
        move(position().directionTo(enemy));
        double turn = angleDifference(gunposition, bearingTo(enemy));
        if (Math.abs(turn) > TOLERANCE) rotateTurret(turn > 0 ? left : right);
        fire();
    }
}",
    ),
    (
        "py",
        "import tank
def maneuver():
    enemy = tank.enemy_position()
    tank.move(tank.position().direction_to(enemy))
    turn = tank.angle_difference(tank.gunposition(), tank.bearing_to(enemy))
    if abs(turn) > TOLERANCE:
        tank.rotateTurret(tank.LEFT if turn > 0 else tank.RIGHT)
    tank.fire()",
    ),
];

/// `measure` is given the ending of each language's files.
fn compare(
    what: &str,
    target: &str,
    rounds: usize,
    measure: impl Fn(&str) -> Result<f64>,
) -> Result<()> {
    let pairs =
        (0..rounds).map(|_| Ok([measure("java")?, measure("py")?])).collect::<Result<Vec<_>>>()?;
    println!("{what}: {:.3} ms", 1e3 * median(pairs.iter().map(|pair| pair[0]).collect()));
    show_ratio(
        "as long as in Python",
        &Vec::from_iter(pairs.iter().map(|[java, python]| java / python)),
        target,
    );
    Ok(())
}

pub fn run(bench: &Workbench) -> Result<()> {
    for (ending, text) in BOTS {
        let with = |tolerance: f64| text.replace("TOLERANCE", &tolerance.to_string());
        bench.write(&format!("{ending}/bot.{ending}"), with(1.0).as_bytes())?;
        bench.write(&format!("{ending}/random.wasm"), builtin("random")?)?;
        for number in 0..CLASS {
            bench.write(
                &format!("class-{ending}/{number}.{ending}"),
                with(1.0 + number as f64 / 100.0).as_bytes(),
            )?;
        }
        bench.run(&format!("match {ending}/bot.{ending}"))?;
    }
    compare("`harness match`", "4 or less", ROUNDS, |ending| {
        Ok(bench.run(&format!("match {ending}/bot.{ending} --seed 1"))?.seconds)
    })?;
    compare("a match of a simple bot", "1 or less", ROUNDS, |ending| {
        seconds_a_match(bench, ending, 5_000)
    })?;
    compare("grading 150", "2 or less", 1, |ending| {
        let timed = bench.run(&format!("grade class-{ending} --seed bench"))?;
        println!("{ending}: {:.0} MB (target: under 1,000)", timed.peak_mb);
        Ok(timed.seconds)
    })?;
    for name in ["pathfinder", "appraiser", "timekeeper"] {
        bench.write(
            &format!("{name}/port.java"),
            example_script(Language::Java, name).unwrap_or_default().as_bytes(),
        )?;
        bench.write(&format!("{name}/original.wasm"), builtin(name)?)?;
        let (_, totals) =
            bench.tournament_with(&format!("{name} --preset beacons --matches 400"))?;
        let (score, overruns) = (100.0 * totals.score_of("port")?, totals.overruns());
        println!("{name} scores {score:.1}% (target: 45 to 55), with {overruns} overruns");
    }
    Ok(())
}

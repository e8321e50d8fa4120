//! How close a sampled round robin comes to the full one, on classes of 150. Its figures are in
//! docs/reference/statistics.md. It needs clang.
//!
//! `cargo bench --bench sampling [-- classic close beacons]`

#[path = "../common/mod.rs"]
mod common;
#[path = "../../../tests/tournaments/sampled_model.rs"]
mod model;

use std::path::Path;

use anyhow::Result;
use model::{FINALISTS, Quality, Row};
use tank_core::contest::Contest;
use tank_core::tournament::{self, Destination, Record, Run, TournamentRequest};
use tank_games::{Game, Rng, Seed, Stream};

const CLASS: usize = 150;
const SEEDS: u32 = 20;
/// 2% and just under 3% of the matches of a full round robin with 100 for each pairing.
const MATCHES_EACH: [u32; 2] = [300, 446];
/// Weakest first.
const BEACONS_EXAMPLES: [&str; 7] =
    ["random", "wanderer", "seeker", "pathfinder", "appraiser", "timekeeper", "planner"];

fn play(folder: &Path, seed: &str, contest: Contest) -> Result<Run> {
    let contest = Contest { seed: Some(Seed::new(seed)), ..contest };
    let class = tank_core::import::class(&folder.join("class"), &contest, None, &())?;
    let (out, sandbox) = (folder.join("run"), common::sandbox_on_all_cores()?);
    std::fs::remove_dir_all(&out).ok();
    let out = Destination::Folder(out);
    let request =
        TournamentRequest { contest, out, shard: None, kept: Default::default(), sandbox };
    Ok(tournament::play(&class, request, &())?.run)
}

fn rows(run: &Run) -> Vec<Row> {
    let mut rows = vec![[0.0; 3]; run.bots().len()];
    for standing in run.standings() {
        if let Record::Duels(duels) = standing.record {
            let (low, high) =
                duels.interval.map_or((0.0, 1.0), |own| (own.score_low, own.score_high));
            rows[standing.bot] = [duels.score, low, high];
        }
    }
    rows
}

fn show(what: &str, truth: &[f64], quality: &Quality) {
    let best = Vec::from_iter(
        model::order(truth).into_iter().take(FINALISTS).map(|bot| 100.0 * truth[bot]),
    );
    println!(
        "{what}: rank correlation {:.3} (target: 0.98), coverage {:.1}% (93 to 97), the same sole winner on {} of {SEEDS} seeds (19), and first alone or with others on {}; the best score {best:.1?}",
        quality.correlation(),
        100.0 * quality.coverage(),
        quality.same_winner,
        quality.among_winners
    );
}

/// From tanks that never aim to tanks that always do.
fn classic(folder: &Path) -> Result<()> {
    classic_class(folder, 100)
}

/// All aim in many of their ticks, so their scores lie close together.
fn close(folder: &Path) -> Result<()> {
    classic_class(folder, 60)
}

/// Every match is played. `most_dawdling` is a percentage of ticks.
fn classic_class(folder: &Path, most_dawdling: i32) -> Result<()> {
    let mut luck = Seed::new("class").rng(Stream::Setup);
    for bot in 0..CLASS {
        let mut between = |low: i32, high: i32| low + luck.below((high - low + 1) as u64) as i32;
        let (near, dawdle) = (between(0, 1) * between(0, 150), between(0, most_dawdling));
        let head_start = if between(0, 1) == 0 { -180 } else { between(-40, 15) };
        let wasm = common::classic_student([near, between(near.max(40), 196), head_start, dawdle])?;
        std::fs::write(folder.join(format!("class/{bot:03}.wasm")), wasm)?;
    }
    let scores = |run: Run| Vec::from_iter(rows(&run).iter().map(|row| row[0]));
    let full = scores(play(folder, "full", Contest::default())?);
    // The full one has only 50 maps, and so has luck of its own. This has as many matches, and far less.
    let matches_each = Some(100 * (CLASS as u32 - 1));
    let own_seeds = scores(play(folder, "full", Contest { matches_each, ..Contest::default() })?);
    for each in MATCHES_EACH {
        let mut qualities = [Quality::default(), Quality::default()];
        for seed in 0..SEEDS {
            let (matches_each, finals) = (Some(each), Some(FINALISTS as u32));
            let run = play(
                folder,
                &format!("sample-{seed}"),
                Contest { matches_each, finals, ..Contest::default() },
            )?;
            let winners = Vec::from_iter(
                run.standings().iter().filter(|row| row.rank == 1).map(|row| row.bot),
            );
            for (quality, truth) in qualities.iter_mut().zip([&full, &own_seeds]) {
                quality.add(truth, &rows(&run), &winners);
            }
        }
        show(&format!("{each} each, against the full one"), &full, &qualities[0]);
        show(
            &format!("{each} each, against all pairings on seeds of their own"),
            &own_seeds,
            &qualities[1],
        );
    }
    Ok(())
}

/// The full round robin would take hours. So the examples play, and each made-up student is a blend
/// of two neighbouring examples: on each seed it gets a real result of the one or of the other.
fn beacons(folder: &Path) -> Result<()> {
    for (number, name) in BEACONS_EXAMPLES.iter().enumerate() {
        for twin in ["a", "b"] {
            let wasm = tank_core::bots::builtin_wasm(Game::Tank, name)?;
            std::fs::write(folder.join(format!("class/{number}{twin}.wasm")), wasm)?;
        }
    }
    let file = folder.join("contest.toml");
    std::fs::write(&file, "matches_each = 1300\n[rules.tank]\npreset = 'beacons'")?;
    let run = play(folder, "examples", Contest::read(&file)?)?;
    let kinds = BEACONS_EXAMPLES.len();
    let mut results = vec![vec![Vec::new(); kinds]; kinds];
    for pairing in run.pairings() {
        let (a, b) = (pairing.a / 2, pairing.b.unwrap_or_default() / 2);
        for seed in Vec::from_iter(pairing.results()).chunks(2) {
            let score = (seed[0].points() + seed[1].points()) / 2.0;
            results[a][b].push(score);
            results[b][a].push(1.0 - score);
        }
    }
    // Most are near the middle, and few are at either end.
    let level = |bot: usize| {
        let side = 2.0 * bot as f64 / (CLASS - 1) as f64 - 1.0;
        (1.0 + side.asin() / std::f64::consts::FRAC_PI_2) / 2.0 * (kinds - 1) as f64
    };
    let blend = |bot: usize| {
        let (lower, share) = (level(bot) as usize, level(bot).fract());
        [(lower, 1.0 - share), ((lower + 1).min(kinds - 1), share)]
    };
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
    let expected = |a: usize, b: usize| -> f64 {
        let both = blend(a).into_iter().flat_map(|a| blend(b).map(|b| (a, b)));
        both.map(|((a, of_a), (b, of_b))| of_a * of_b * mean(&results[a][b])).sum()
    };
    let against_all =
        |a| mean(&Vec::from_iter((0..CLASS).filter(|&b| b != a).map(|b| expected(a, b))));
    let truth = Vec::from_iter((0..CLASS).map(against_all));
    let play = |a: usize, b: usize, luck: &mut Rng| {
        let [a, b] = [a, b].map(|bot| {
            blend(bot)[usize::from((luck.below(1_000) as f64) < 1_000.0 * blend(bot)[1].1)].0
        });
        results[a][b][luck.below(results[a][b].len() as u64) as usize]
    };
    for each in MATCHES_EACH {
        show(
            &format!("{each} each, simulated"),
            &truth,
            &model::simulate(&truth, each, SEEDS, play),
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    type Section = fn(&Path) -> Result<()>;
    common::run_sections::<Section>(
        &[("classic", classic), ("close", close), ("beacons", beacons)],
        &[],
        |section| {
            let scratch = tempfile::tempdir()?;
            std::fs::create_dir(scratch.path().join("class"))?;
            section(scratch.path())
        },
    )
}

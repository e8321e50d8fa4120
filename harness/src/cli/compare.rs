//! `harness compare`.

use anyhow::Result;
use serde::Serialize;
use tank_arena::Arena;
use tank_games::{BotId, Game, Seed};

use super::setup::{self, JobArgs, RuleArgs};
use super::tournament::parse_matches;
use super::tournament::show::{HUNT_COLUMNS, hunt_cells};
use super::{Verdict, output};
use crate::bots::{self, Source};
use crate::grade::DEFAULT_SEED;
use crate::series::{self, Series};
use crate::stats::Finding;
use crate::text::{self, counted, grouped, printable};
use crate::tournament::compare::{self, Duel, Hunt};

const MARGIN_POINTS: std::ops::RangeInclusive<f64> = 0.1..=25.0;

const EXAMPLES: &str = "\
Examples:
  harness compare . yesterday.wasm               Did today's change help?
  harness compare new.wasm old.wasm --margin 1   Look for smaller differences, and take longer";

/// Find out whether a new bot is better than an old one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .wasm file, a built-in name such as hunter, or `.` for the project that you are in
    new: String,
    /// The bot to hold it against
    old: String,
    /// Any text; the same seed gives the same matches
    #[arg(long, allow_negative_numbers = true, default_value = DEFAULT_SEED)]
    seed: String,
    /// Give up after this many matches; an even number
    #[arg(long, value_name = "N", value_parser = parse_matches, default_value_t = 40_000)]
    matches: u32,
    /// A score within this many percentage points of 50% is no difference
    #[arg(long, value_name = "POINTS", value_parser = parse_margin, default_value_t = 2.0)]
    margin: f64,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn parse_margin(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse().ok();
    points.filter(|points| MARGIN_POINTS.contains(points)).ok_or_else(|| {
        format!("give a number from {} to {}", MARGIN_POINTS.start(), MARGIN_POINTS.end())
    })
}

#[derive(Serialize)]
struct Report<'a, Result> {
    game: Game,
    seed: &'a Seed,
    /// The new one first.
    bots: [&'a BotId; 2],
    #[serde(flatten)]
    result: &'a Result,
}

pub fn run(args: Args) -> Result<Verdict> {
    let contest = args.rules.contest()?;
    let sources = [setup::source(&args.new)?, setup::source(&args.old)?];
    let arena = Arena::new(contest.rules, args.jobs.options(None)?)?;
    let (game, bots) = bots::load_all(&arena, &sources, contest.game)?;
    let (new, old, seed) = (&bots[0], &bots[1], &Seed::new(&args.seed));
    if new.id().sha256 == old.id().sha256 {
        output::warn(
            "the two bots are the same, byte for byte; was the new one built after the change?",
        );
    }
    let bots = [new.id(), old.id()];
    // Two builds of one bot often have one file name.
    let names = if new.name() == old.name() {
        sources.each_ref().map(Source::to_string)
    } else {
        [new.name().into(), old.name().into()]
    };

    if game.seats() == 1 {
        let [new, old] = [new, old].map(|bot| Series { game, seed, bot, opponent: None });
        let bar = output::progress(2 * u64::from(series::hunts(arena.rules())), "hunts");
        let result = &compare::hunt(&arena, new, old, || bar.inc(1))?;
        drop(bar);
        match args.json {
            true => output::print_json(&Report { game, seed, bots, result })?,
            false => output::print(tell_hunt(result, &names))?,
        }
        return Ok(Verdict::Yes);
    }
    let series = Series { game, seed, bot: new, opponent: Some(old) };
    let bar = output::progress(args.matches.into(), "matches at most");
    let result = &compare::duel(&arena, series, args.matches, args.margin / 100.0, || bar.inc(1))?;
    drop(bar);
    if args.json {
        output::print_json(&Report { game, seed, bots, result })?;
        return Ok(Verdict::Yes);
    }
    output::print(tell_duel(result, &names, args.margin))?;
    if let Some(number) = result.first_loss {
        let lost = series.nth(number, arena.rules());
        let words = [&args.new, &args.old].map(|word| text::shell_word(word));
        let (first, second, rules) =
            (&words[lost.seat], &words[1 - lost.seat], args.rules.as_flags());
        let flags = lost.flags();
        output::print(format!(
            "To watch it lose: harness match {first} {second} {flags}{rules} --watch"
        ))?;
    }
    Ok(Verdict::Yes)
}

fn headline(finding: Finding, names: &[String; 2]) -> String {
    let [new, old] = names.each_ref().map(|name| printable(name));
    match finding {
        Finding::Better => {
            format!("{} {new} does better than {old}.", output::styled(output::GOOD, "Better:"))
        }
        Finding::Worse => {
            format!("{} {new} does worse than {old}.", output::styled(output::BAD, "Worse:"))
        }
        Finding::NoDifference => {
            format!(
                "{} between {new} and {old}.",
                output::styled(output::STRONG, "No difference found")
            )
        }
    }
}

fn tell_duel(duel: &Duel, names: &[String; 2], margin: f64) -> String {
    let mut lines = vec![
        headline(duel.verdict, names),
        format!(
            "It scored {} in {}: {} won, {} drawn, {} lost.",
            crate::text::percent(duel.score),
            counted(duel.matches, "match", "matches"),
            grouped(duel.wins),
            grouped(duel.draws),
            grouped(duel.losses)
        ),
    ];
    if !duel.conclusive {
        lines.push(
            "The matches ran out before the test knew; raise --matches to go further.".into(),
        );
    } else if duel.verdict == Finding::NoDifference {
        lines.push(format!(
            "Its true score is most likely from {}% to {}%.",
            50.0 - margin,
            50.0 + margin
        ));
    }
    for (name, faults) in names.iter().zip(duel.faults).filter(|&(_, faults)| faults > 0) {
        lines.push(format!(
            "{} faulted in {}.",
            printable(name),
            counted(faults, "match", "matches")
        ));
    }
    lines.join("\n")
}

fn tell_hunt(hunt: &Hunt, names: &[String; 2]) -> String {
    let row =
        |(name, sum): (&String, _)| [std::slice::from_ref(name), &hunt_cells(sum)[..]].concat();
    let header = [&["Bot"], &HUNT_COLUMNS[..]].concat();
    let table = output::table(&header, &["Bot"], names.iter().zip(hunt.results).map(row));
    format!("{}\n\n{table}", headline(hunt.verdict, names))
}

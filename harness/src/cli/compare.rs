//! `harness compare`.

use anyhow::Result;
use tank_core::bots::Source;
use tank_core::contest::PRACTICE_SEED;
use tank_core::matches::{self, CompareRequest, Comparison, Duel, Hunts};
use tank_core::stats::Finding;
use tank_core::text::{grouped, percent, printable, shell_word};
use tank_games::Seed;

use super::output::{self, BAD, GOOD, STRONG, match_count, styled};
use super::progress::Terminal;
use super::setup::{JobArgs, RuleArgs};
use super::tournament::parse_matches;
use super::tournament::show::{HUNT_COLUMNS, hunt_cells};
use super::{Verdict, flags, source};

const MARGIN_POINTS: std::ops::RangeInclusive<f64> = 0.1..=25.0;

const EXAMPLES: &str = "\
Examples:
  harness compare . yesterday.wasm               Did today's change help?
  harness compare new.wasm old.wasm --margin 1   Look for smaller differences, and take longer";

/// Find out whether a new bot is better than an old one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .py, .java or .wasm file, a built-in name such as hunter, or `.` for the project that you are in
    new: String,
    /// The bot to hold it against
    old: String,
    /// Any text; the same seed gives the same matches
    #[arg(long, allow_negative_numbers = true, default_value = PRACTICE_SEED)]
    seed: Seed,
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

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    args.rules.suit([&args.new, &args.old]);
    let contest = args.rules.contest()?;
    let request = CompareRequest {
        bots: [source::find(&args.new)?, source::find(&args.old)?],
        game: contest.game,
        rules: contest.rules,
        seed: args.seed,
        max_matches: args.matches,
        margin: args.margin / 100.0,
        sandbox: args.jobs.sandbox(&[])?,
    };
    let report = matches::compare(&request, &Terminal::new())?;
    // Two builds of one bot often have one file name.
    let names = match report.bots.each_ref().map(|bot| bot.name.clone()) {
        [new, old] if new == old => request.bots.each_ref().map(Source::to_string),
        names => names,
    };
    match &report.result {
        _ if args.json => output::print_json(&report)?,
        Comparison::Solo { verdict, results } => {
            output::print(describe_hunts(*verdict, results, &names))?
        }
        Comparison::Duel(duel) => {
            output::print(describe_duel(duel, &names, args.margin))?;
            if let Some(lost) = &duel.first_loss {
                let [new, old] = [&args.new, &args.old].map(|word| shell_word(word));
                let command = flags::match_command(lost, &new, Some(&old), &args.rules.as_flags());
                output::print(format!("To watch it lose: {command}"))?;
            }
        }
    }
    Ok(Verdict::Yes)
}

fn headline(finding: Finding, names: &[String; 2]) -> String {
    let [new, old] = names.each_ref().map(|name| printable(name));
    match finding {
        Finding::Better => format!("{} {new} does better than {old}.", styled(GOOD, "Better:")),
        Finding::Worse => format!("{} {new} does worse than {old}.", styled(BAD, "Worse:")),
        Finding::NoDifference => {
            format!("{} between {new} and {old}.", styled(STRONG, "No difference found"))
        }
    }
}

fn describe_duel(duel: &Duel, names: &[String; 2], margin: f64) -> String {
    let (score, matches) = (percent(duel.score), match_count(duel.matches));
    let [wins, draws, losses] = [duel.wins, duel.draws, duel.losses].map(grouped);
    let mut lines = vec![
        headline(duel.verdict, names),
        format!("It scored {score} in {matches}: {wins} won, {draws} drawn, {losses} lost."),
    ];
    if !duel.conclusive {
        lines.push(
            "The matches ran out before the test knew; raise --matches to go further.".into(),
        );
    } else if duel.verdict == Finding::NoDifference {
        let (low, high) = (50.0 - margin, 50.0 + margin);
        lines.push(format!("Its true score is most likely from {low}% to {high}%."));
    }
    for (name, faults) in names.iter().zip(duel.faults).filter(|&(_, faults)| faults > 0) {
        lines.push(format!("{} faulted in {}.", printable(name), match_count(faults)));
    }
    lines.join("\n")
}

fn describe_hunts(verdict: Finding, results: &[Hunts; 2], names: &[String; 2]) -> String {
    let row =
        |(name, sum): (&String, _)| [std::slice::from_ref(name), &hunt_cells(sum)[..]].concat();
    let header = [&["Bot"], &HUNT_COLUMNS[..]].concat();
    let table = output::table(&header, &["Bot"], names.iter().zip(*results).map(row));
    format!("{}\n\n{table}", headline(verdict, names))
}

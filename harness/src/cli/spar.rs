//! `harness spar`.

use std::path::Path;

use anyhow::Result;
use tank_core::contest::PRACTICE_SEED;
use tank_core::files::has_extension;
use tank_core::grade::explain;
use tank_core::matches::MatchSetup;
use tank_core::report::{self, MatchGroup};
use tank_core::spar::{self, Bout, Changed, MAX_MATCHES, Opponents, SparReport, SparRequest};
use tank_core::text::{counted, grouped, percent, printable, shell_word};
use tank_games::{Replay, Seed};

use super::output::{self, STRONG, match_count, styled};
use super::progress::Terminal;
use super::setup::{JobArgs, RuleArgs};
use super::{Verdict, flags, source, watch};

/// For each opponent, of the matches that a change won and of those that it lost.
const CHANGES_SHOWN: usize = 5;

const EXAMPLES: &str = "\
Examples:
  harness spar bot.py                     Against every example bot
  harness spar . hunter friends/          Against one of them, and a folder of bots
  harness spar bot.py --since old.py      Which matches did today's change win and lose?
  harness spar bot.py kiter --watch       Click through the losses";

/// Play one bot against several others, and find the matches that it loses
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .py, .java or .wasm file, a built-in name such as hunter, or `.` for the project that you are in
    bot: String,
    /// Bots, or folders or zips of them [default: the game's examples]
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    /// Matches against each opponent; an even number
    #[arg(long, value_name = "N", value_parser = parse_matches, default_value_t = 100)]
    matches: u32,
    /// Any text; the same seed gives the same matches
    #[arg(long, allow_negative_numbers = true, default_value = PRACTICE_SEED)]
    seed: Seed,
    /// An earlier version, which plays the same matches
    #[arg(long, value_name = "OLD")]
    since: Option<String>,
    /// Show losses in a browser, on one page
    #[arg(long)]
    watch: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn parse_matches(text: &str) -> Result<u32, String> {
    if text.parse().is_ok_and(|matches: u64| matches > MAX_MATCHES.into()) {
        return Err(format!("the limit is {}; a tournament can play more", grouped(MAX_MATCHES)));
    }
    super::tournament::parse_matches(text)
}

fn opponents(word: &str) -> Result<Opponents> {
    let is_bot = word == "." || source::builtin(word).is_some();
    let path = Path::new(word);
    if !is_bot && (path.is_dir() || word.ends_with(['/', '\\']) || has_extension(path, "zip")) {
        return Ok(Opponents::All(path.into()));
    }
    source::find(word).map(Opponents::One)
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    args.rules.suit([&args.bot].into_iter().chain(&args.opponents));
    let contest = args.rules.contest()?;
    let opponents: Vec<_> =
        args.opponents.iter().map(|word| opponents(word)).collect::<Result<_>>()?;
    let folders = opponents.iter().filter_map(|opponents| match opponents {
        Opponents::All(folder) => Some(folder.as_path()),
        Opponents::One(_) => None,
    });
    let sandbox = args.jobs.sandbox(&Vec::from_iter(folders))?;
    let request = SparRequest {
        bot: source::find(&args.bot)?,
        opponents,
        since: args.since.as_deref().map(source::find).transpose()?,
        game: contest.game,
        rules: contest.rules,
        seed: args.seed.clone(),
        matches: args.matches,
        keeps_losses: args.watch,
        sandbox,
    };
    let report = spar::spar(&request, &Terminal::new())?;
    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(describe(&report, &args))?;
    }
    if args.watch {
        watch_losses(report)?;
    }
    Ok(Verdict::Yes)
}

fn watch_losses(report: SparReport) -> Result<()> {
    let group = |bout: Bout| {
        let new = Vec::from_iter(
            bout.since.iter().flat_map(|since| &since.lost).map(|changed| changed.number),
        );
        let label = |(number, replay): (u32, Replay)| {
            let mark = if new.contains(&number) { ", a new loss" } else { "" };
            (format!("Match {number}{mark}: {}", report::result(&replay)), replay)
        };
        let mut heading =
            format!("{}: {}", bout.name, counted(bout.tally.losses, "loss", "losses"));
        if bout.losses.len() < bout.tally.losses as usize {
            heading += &format!(", of which {} shown", counted(bout.losses.len(), "is", "are"));
        }
        MatchGroup { heading, matches: bout.losses.into_iter().map(label).collect() }
    };
    let groups = Vec::from_iter(report.opponents.into_iter().map(group));
    if groups.iter().all(|group| group.matches.is_empty()) {
        output::note("It lost no match, so there is nothing to watch.");
        return Ok(());
    }
    watch::open_page(&report::gallery(&format!("The losses of {}", report.bot.name), &groups)?)
}

fn describe(report: &SparReport, args: &Args) -> String {
    let mut lines = vec![
        format!(
            "{}: {} against each opponent, seed {}. A draw scores half.\n",
            styled(STRONG, &report.bot.name),
            match_count(args.matches),
            printable(report.seed.as_str())
        ),
        table(report),
    ];
    for bout in &report.opponents {
        let details = details(bout, args);
        if !details.is_empty() {
            lines.push(format!("\n{}", styled(STRONG, &format!("Against {}", bout.name))));
            lines.extend(details.iter().map(|line| format!("  {line}")));
        }
    }
    if !report.advice.is_empty() {
        lines.push(format!("\n{}", styled(STRONG, "What to look at")));
        lines.extend(report.advice.iter().cloned());
    }
    if !args.watch && report.opponents.iter().any(|bout| bout.tally.losses > 0) {
        lines.push("\nTo click through the losses in a browser, add --watch.".into());
    }
    lines.join("\n")
}

fn table(report: &SparReport) -> String {
    let mut header = vec!["Opponent", "Score", "95% interval", "Won", "Drawn", "Lost"];
    header.extend(report.since.iter().flat_map(|_| ["Score before", "Better in", "Worse in"]));
    let row = |bout: &Bout| {
        let interval = format!("{} to {}", percent(bout.score_low), percent(bout.score_high));
        let mut cells = vec![bout.name.clone(), percent(bout.score), interval];
        cells.extend([bout.tally.wins, bout.tally.draws, bout.tally.losses].map(grouped));
        if let Some(since) = &bout.since {
            cells.push(percent(since.score));
            cells.extend([&since.won, &since.lost].map(|list| grouped(list.len() as u64)));
        }
        cells
    };
    output::table(&header, &["Opponent"], report.opponents.iter().map(row))
}

fn details(bout: &Bout, args: &Args) -> Vec<String> {
    let (bot, rules) = (shell_word(&args.bot), args.rules.as_flags());
    let opponent =
        bout.source.as_ref().map(|source| flags::path_word(Path::new(&source.to_string())));
    let watch = |setup: &MatchSetup| match &opponent {
        Some(opponent) => flags::match_command(setup, &bot, Some(opponent), &rules),
        None => format!("seed {}, in seat {}", setup.seed, setup.seat),
    };
    let mut lines = Vec::new();
    for same in &bout.causes {
        lines.push(format!("{}: {}", explain::heading(same), watch(&same.setups[0])));
        lines.extend(same.fault.iter().map(|fault| format!("  {}", printable(&fault.message))));
    }
    let Some(since) = &bout.since else { return lines };
    for (list, verb) in [(&since.lost, "does worse"), (&since.won, "does better")] {
        if !list.is_empty() {
            let more = if list.len() > CHANGES_SHOWN { "; --json lists them all" } else { "" };
            lines.push(format!("The change {verb} in {}{more}:", match_count(list.len())));
        }
        for Changed { setup, before, now, .. } in list.iter().take(CHANGES_SHOWN) {
            let change = format!("{} to {}:", result_name(*before), result_name(*now));
            lines.push(format!("  {change:<13} {}", watch(setup)));
        }
    }
    lines
}

fn result_name(points: f64) -> &'static str {
    ["loss", "draw", "win"][(2.0 * points) as usize]
}

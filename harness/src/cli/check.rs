//! `harness check`.

use anyhow::Result;
use indicatif::HumanBytes;
use serde_json::json;
use tank_core::matches::{
    self, Admitted, CheckReport, CheckRequest, Finding, FuelReport, Spending,
};
use tank_core::report;
use tank_core::text::{grouped, printable, shell_word};
use tank_games::{Replay, Seed};

use super::flags::shell_flag;
use super::output::{self, BAD, GOOD, styled};
use super::progress::while_busy;
use super::setup::{self, RuleArgs};
use super::{Verdict, source};

const SHOWN_DIGITS: usize = 12;

const EXAMPLES: &str = "\
Examples:
  harness check .                           Build your bot, and check it
  harness check bot.py --profile            Which lines use the fuel
  harness check a.py b.wasm --json          Several at once
  harness check bot.wasm --contest rules.toml

Exits with 1 if a bot is refused. A fault in the trial match is shown, but is no refusal.";

/// See whether bots would be admitted, and how a trial match goes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// .py, .java or .wasm files, built-in names, or `.` for the project that you are in
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// The seed of the trial match
    #[arg(long, default_value = matches::TRIAL_SEED, allow_negative_numbers = true)]
    seed: Seed,
    /// Show where the fuel goes: by line in a script, and by function in a module
    #[arg(long)]
    profile: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    args.rules.suit(&args.bots);
    let (contest, sandbox) = (args.rules.contest()?, setup::one_job(&[])?);
    let check = |word: &str| -> Result<CheckReport> {
        let request = CheckRequest {
            bot: source::find(word)?,
            game: contest.game,
            rules: contest.rules.clone(),
            seed: args.seed.clone(),
            profile: args.profile,
            sandbox: sandbox.clone(),
        };
        Ok(while_busy("compiling and playing", || matches::check(&request))?)
    };
    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for word in &args.bots {
        match check(word) {
            Err(problem) => problems.push(problem),
            Ok(report) => {
                if !args.json {
                    let gap = if reports.is_empty() { "" } else { "\n" };
                    output::print(format!("{gap}{}", describe(word, &report, &args.rules)))?;
                }
                reports.push(report);
            }
        }
    }
    if args.json && !reports.is_empty() {
        output::print_json(&json!({ "checks": reports }))?;
    }
    let are_admitted = reports.iter().all(|report| report.admitted);
    let Some(last) = problems.pop() else { return Ok(are_admitted.into()) };
    problems.iter().for_each(output::error);
    Err(last)
}

fn describe(word: &str, check: &CheckReport, rules: &RuleArgs) -> String {
    let bot = match &check.finding {
        Finding::Admitted(bot) => bot,
        Finding::Refused { reason, .. } => return output::refusal(word, reason),
    };
    let mut text = format!("{}: {}", printable(&check.name), styled(GOOD, "admitted"));
    if bot.trials.iter().any(|trial| trial.outcome.fault_of(0).is_some()) {
        text += &format!(", {}", styled(BAD, "but it faulted in its trial"));
    }
    let games = Vec::from_iter(bot.games.iter().map(|game| game.name()));
    let (memory, limit) = (HumanBytes(bot.memory_bytes), bot.trials[0].rules.memory_mib);
    text += &row("game", &[games.join(", ")]);
    text += &row("size", &[HumanBytes(bot.size_bytes as u64).to_string()]);
    text += &row("memory", &[format!("{memory} at the start; it may grow to {limit} MiB")]);
    text += &match &bot.runtime {
        Some(id) => {
            row(id.language.info().name, &[format!("runtime {:.SHOWN_DIGITS$}", id.sha256)])
        }
        None => row("imports", &import_lines(bot)),
    };
    let needs_game = games.len() > 1 && rules.game.is_none();
    let (given, word, flags) = (word, shell_word(word), rules.as_flags());
    for (number, trial) in bot.trials.iter().enumerate() {
        let game = if needs_game { format!(" --game {}", trial.game()) } else { String::new() };
        let seed = shell_flag("seed", trial.seed.as_str());
        text += &row("trial", &trial_lines(&source::with_file_names(trial, &[given])));
        text += &row("fuel", &fuel_lines(trial));
        if let Some(profile) = bot.profiles.get(number) {
            text += &row("goes to", &profile_lines(profile));
        }
        text += &row("see it", &[format!("harness match {word} {seed}{game}{flags} --watch")]);
    }
    text
}

fn row(label: &str, lines: &[String]) -> String {
    format!("\n  {label:<8} {}", lines.join("\n           "))
}

fn trial_lines(trial: &Replay) -> Vec<String> {
    let (name, fault) = (report::seat_name(trial, 0), trial.outcome.fault_of(0));
    let mut lines =
        fault.map_or(Vec::new(), |fault| report::fault_lines(trial.game(), &name, fault));
    lines.push(report::result(trial));
    lines.extend(report::idle_call(trial, 0).map(|call| format!("It {call}")));
    lines
}

fn import_lines(bot: &Admitted) -> Vec<String> {
    let mut imports = bot.imports.clone();
    imports.sort_by_key(|import| (import.module, import.name));
    imports.dedup();
    let line = |module: &[&tank_admission::abi::Import]| {
        let names: Vec<&str> = module.iter().map(|import| import.name).collect();
        let is_foreign = module[0].game().is_some_and(|game| !bot.games.contains(&game));
        let caveat = if is_foreign { " (another game's: calling one is a fault)" } else { "" };
        format!("{}: {}{caveat}", module[0].module, names.join(", "))
    };
    let lines: Vec<String> = imports.chunk_by(|a, b| a.module == b.module).map(line).collect();
    if lines.is_empty() { vec!["none, so it can do nothing".into()] } else { lines }
}

fn profile_lines(profile: &[Spending]) -> Vec<String> {
    if profile.is_empty() {
        return vec![
            "no place that can be named: it uses too little, or its functions have no names".into(),
        ];
    }
    let line =
        |Spending { place, percent }: &Spending| format!("{percent:>3}%  {}", printable(place));
    profile.iter().map(line).collect()
}

fn fuel_lines(trial: &Replay) -> Vec<String> {
    let FuelReport { total, mean, peak, allowance, overruns, functions } = FuelReport::of(trial);
    let [total, mean, allowance] = [total, mean, allowance].map(grouped);
    let Some(peak) = peak.map(grouped) else {
        return vec![format!("{total} of the {allowance} for a match")];
    };
    let count = grouped(overruns);
    let mut lines =
        vec![format!("mean {mean} and peak {peak} a tick, of {allowance}; overruns: {count}")];
    if overruns > 0 {
        let fixes = match trial.bots[0].runtime {
            Some(_) => "Do less in a tick",
            None => "Build in release mode, do less in a tick",
        };
        let spending = report::fuel_use(&functions);
        lines.extend(spending.map(|spending| format!("In those ticks it goes to {spending}.")));
        lines.push("A bot that overruns goes on in the next tick, so it acts late.".into());
        lines.push(format!("{fixes}, and look for a loop that neither acts nor waits."));
        lines.push("With --profile, this command shows where all the fuel goes.".into());
    }
    lines
}

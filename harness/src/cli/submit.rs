//! `harness submit`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tank_core::bots::{Format, list_games};
use tank_core::report;
use tank_core::submissions::{self, Accepted, Answer, Filed, SubmitRequest, TeamName, TrialFault};
use tank_core::text::{grouped, shell_word};

use super::setup::{JobArgs, RuleArgs};
use super::{Verdict, output, source, upload};

const EXAMPLES: &str = "\
Examples:
  harness submit . --to /course/lab1 --name team-a      Build your bot, and hand it in
  harness submit bot.wasm --to subs --name team-a --contest rules.toml
  HARNESS_TOKEN=… harness submit bot.py --to https://lab.example.edu

Submit as often as you like: the last bot counts, and the earlier ones are kept.
Exits with 1 if the bot is refused, which leaves your previous one in place.";

/// Check a bot, hand it in, and print a receipt
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .py, .java or .wasm file, or `.` for the project that you are in
    bot: String,
    /// The folder or the server that your instructor named
    #[arg(long, value_name = "DIR|URL", value_hint = clap::ValueHint::DirPath)]
    to: PathBuf,
    /// For a folder: your team; the bot becomes DIR/TEAM.py, .java or .wasm
    #[arg(long, value_name = "TEAM")]
    name: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    if let Some(url) = args.to.to_str().filter(|to| upload::is_url(to)) {
        return upload::run(&source::find(&args.bot)?, url, args.json);
    }
    args.rules.suit([&args.bot]);
    let team = args.name.as_deref().context("a folder needs your team's name; add --name TEAM. A server's address starts with https:// or http://")?;
    let (team, contest) = (TeamName::new(team)?, args.rules.contest()?);
    let request = SubmitRequest {
        bot: source::find(&args.bot)?,
        team,
        folder: args.to.clone(),
        game: contest.game,
        rules: contest.rules,
        sandbox: JobArgs::default().sandbox(&[&args.to])?,
    };
    let name = request.bot.name();
    let report = submissions::submit(&request)?;
    if let Answer::Accepted(accepted) = &report.answer {
        for TrialFault { game, fault } in &accepted.faults {
            output::warn(format!(
                "the bot faulted in a trial match, and a fault loses:\n  {}\nSee it with: harness check {}{}",
                report::fault_lines(*game, &name, fault).join("\n  "),
                shell_word(&args.bot),
                args.rules.as_flags()
            ));
        }
        if accepted.is_stuck {
            output::warn(format!(
                "the bot seems stuck in a loop: in a trial match it used all its fuel, and did not act.\nSee it with: harness check {}{}",
                shell_word(&args.bot),
                args.rules.as_flags()
            ));
        }
        if !accepted.replaced_games.is_empty() {
            output::warn(format!(
                "this took the place of your team's bot for {}. If that was a mistake, submit that bot again",
                list_games(&accepted.replaced_games)
            ));
        }
    }
    match &report.answer {
        _ if args.json => output::print_json(&report)?,
        Answer::Accepted(accepted) => output::print(receipt(&name, accepted)?)?,
        Answer::Refused { reason } => {
            let has_bot =
                Format::all().any(|format| args.to.join(request.team.file_name(format)).is_file());
            let kept = if has_bot { ", and your previous bot is still in place" } else { "" };
            let refusal = output::refusal(&args.bot, reason);
            output::print(format!("{refusal}\nNothing was submitted{kept}."))?;
        }
    }
    Ok(report.submitted.into())
}

fn receipt(bot: &str, accepted: &Accepted) -> Result<String> {
    let Filed { path, receipt, earlier } = &accepted.filed;
    let games = list_games(&accepted.games);
    let size = grouped(receipt.size_bytes as u64);
    let mut rows = vec![
        ("team", receipt.team.clone()),
        ("file", std::path::absolute(path)?.display().to_string()),
        ("bot", format!("{bot}, {size} bytes, plays {games}")),
        ("SHA-256", receipt.sha256.clone()),
        ("time", receipt.time.clone()),
        ("version", receipt.number.to_string()),
    ];
    for TrialFault { game, fault } in &accepted.faults {
        let line = fault
            .location
            .as_ref()
            .map(|place| format!(", in line {} of {}", place.line, place.file));
        rows.push((
            "CRASHED",
            format!(
                "at {} {} of a trial match{}",
                game.tick_noun(),
                fault.tick,
                line.unwrap_or_default()
            ),
        ));
    }
    rows.extend(earlier.iter().map(|kept| ("earlier", format!("kept as {}", kept.display()))));
    Ok(output::receipt(&rows))
}

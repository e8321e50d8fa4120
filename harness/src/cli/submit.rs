//! `harness submit`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;
use tank_arena::{Arena, Bot, LoadError};
use tank_games::{Game, Seed};

use super::Verdict;
use super::output::{self, BAD, GOOD, styled};
use super::setup::{self, JobArgs, RuleArgs};
use crate::bots::Source;
use crate::submission::{self, Filed, Team};
use crate::text::{grouped, printable, shell_word};
use crate::{account, check};

const EXAMPLES: &str = "\
Examples:
  harness submit . --to /course/lab1 --name team-a      Build your bot, and hand it in
  harness submit bot.wasm --to subs --name team-a --contest rules.toml

Submit as often as you like: the last bot counts, and the earlier ones are kept.
Exits with 1 if the bot is refused, which leaves your previous one in place.";

/// Check a bot, hand it in, and print a receipt
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .wasm file, or `.` for the project that you are in
    bot: String,
    /// The folder that your instructor named
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    to: PathBuf,
    /// Your team; the bot becomes DIR/TEAM.wasm
    #[arg(long, value_name = "TEAM")]
    name: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<Verdict> {
    let team = Team::new(&args.name)?;
    let is_new_folder = !args.to.exists();
    ensure!(
        is_new_folder || args.to.is_dir(),
        "{} is a file; give --to the folder that takes submissions",
        args.to.display()
    );
    let bot = match examine(&args)? {
        Ok(bot) => bot,
        Err(reason) => return refuse(&args, &team, &reason),
    };
    let filed = submission::file(&args.to, &team, bot.wasm())?;
    if is_new_folder {
        output::warn(format!(
            "there was no folder {}, so it was made; check that it is the one that you were given",
            args.to.display()
        ));
    }
    if args.json {
        output::print_json(&json!({
            "name": team.name(),
            "submitted": true,
            "sha256": filed.receipt.sha256,
            "size_bytes": filed.receipt.size_bytes,
            "games": bot.games(),
            "number": filed.receipt.number,
        }))?;
    } else {
        output::print(receipt(&bot, &filed)?)?;
    }
    Ok(Verdict::Yes)
}

/// The bot, or the reason that it is refused.
fn examine(args: &Args) -> Result<Result<Bot, String>> {
    let contest = args.rules.contest()?;
    let source = setup::source(&args.bot)?;
    if let Source::Builtin(name) = source {
        return Ok(Err(format!("{name} is a built-in bot; give your own .wasm file, or `.`")));
    }
    let arena = Arena::new(contest.rules, JobArgs::default().options(Some(&args.to))?)?;
    let bot = match arena.load(&source.name(), source.read(contest.game)?) {
        Ok(bot) => bot,
        Err(LoadError::Refused(refusal)) => return Ok(Err(refusal.to_string())),
        Err(failure) => bail!("{source} was not submitted: {failure}"),
    };
    if let Some(game) = contest.game.filter(|&game| !bot.plays(game)) {
        return Ok(Err(format!(
            "it plays {}, and this contest is {game}",
            crate::bots::games_of(&bot)
        )));
    }
    for &game in bot.games().iter().filter(|&&game| contest.game.is_none_or(|only| only == game)) {
        warn_of_fault(&arena, &bot, game, args)?;
    }
    Ok(Ok(bot))
}

/// A fault is no refusal: a bot that sometimes crashes can still earn marks.
fn warn_of_fault(arena: &Arena, bot: &Bot, game: Game, args: &Args) -> Result<()> {
    let trial = check::trial(arena, bot, game, &Seed::new(check::TRIAL_SEED))?;
    if let Some(fault) = trial.outcome.fault_of(0) {
        output::warn(format!(
            "the bot faulted in a trial match, and a fault loses:\n  {}\nSee it with: harness check {}{}",
            account::fault_lines(game, bot.name(), fault).join("\n  "),
            shell_word(&args.bot),
            args.rules.as_flags()
        ));
    }
    Ok(())
}

fn refuse(args: &Args, team: &Team, reason: &str) -> Result<Verdict> {
    if args.json {
        output::print_json(&json!({ "name": team.name(), "submitted": false, "reason": reason }))?;
    } else {
        let has_bot = args.to.join(team.file_name()).is_file();
        output::print(format!(
            "{}: {}: {}\nNothing was submitted{}.",
            printable(&args.bot),
            styled(BAD, "refused"),
            printable(reason),
            if has_bot { ", and your previous bot is still in place" } else { "" }
        ))?;
    }
    Ok(Verdict::No)
}

fn receipt(bot: &Bot, Filed { path, receipt, earlier }: &Filed) -> Result<String> {
    let games: Vec<&str> = bot.games().iter().map(|game| game.name()).collect();
    let size = grouped(receipt.size_bytes as u64);
    let mut rows = vec![
        ("team", receipt.team.clone()),
        ("file", std::path::absolute(path)?.display().to_string()),
        ("bot", format!("{}, {size} bytes, plays {}", bot.name(), games.join(" and "))),
        ("SHA-256", receipt.sha256.clone()),
        ("time", receipt.time.clone()),
        ("version", receipt.number.to_string()),
    ];
    rows.extend(earlier.iter().map(|kept| ("earlier", format!("kept as {}", kept.display()))));
    let rows = rows.iter().map(|(label, value)| format!("\n  {label:<8} {}", printable(value)));
    Ok(format!("{} Keep this receipt.{}", styled(GOOD, "Submitted."), rows.collect::<String>()))
}

//! `harness check`.

use anyhow::{Result, bail};
use indicatif::HumanBytes;
use serde_json::{Value, json};
use tank_arena::{Arena, Bot, LoadError};
use tank_games::{Game, Replay, Seed};

use super::Verdict;
use super::output::{self, BAD, GOOD, styled};
use super::setup::{self, RuleArgs};
use crate::account;
use crate::bots::Source;
use crate::check::{self, FuelReport};
use crate::text::{grouped, printable, shell_flag, shell_word};

const EXAMPLES: &str = "\
Examples:
  harness check .                           Build your bot, and check it
  harness check a.wasm b.wasm --json        Several at once
  harness check bot.wasm --contest rules.toml

Exits with 1 if a bot is refused. A fault in the trial match is shown, but is no refusal.";

/// See whether bots would be admitted, and how a trial match goes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// .wasm files, built-in names, or `.` for the project that you are in
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,
    /// The seed of the trial match
    #[arg(long, default_value = check::TRIAL_SEED, allow_negative_numbers = true)]
    seed: String,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

enum Finding {
    Admitted { bot: Bot, trials: Vec<Replay> },
    Refused(String),
}

pub fn run(args: Args) -> Result<Verdict> {
    let contest = args.rules.contest()?;
    let arena = Arena::new(contest.rules, setup::one_job()?)?;
    let seed = Seed::new(&args.seed);
    let (mut rows, mut problems, mut all_admitted) = (Vec::new(), Vec::new(), true);
    for word in &args.bots {
        let examined = setup::source(word)
            .and_then(|source| Ok((examine(&arena, &source, contest.game, &seed)?, source)));
        match examined {
            Err(problem) => problems.push(problem),
            Ok((finding, source)) => {
                all_admitted &= matches!(finding, Finding::Admitted { .. });
                if !args.json {
                    let gap = if rows.is_empty() { "" } else { "\n" };
                    output::print(format!("{gap}{}", describe(word, &finding, &args.rules)))?;
                }
                rows.push(to_json(&source, &finding));
            }
        }
    }
    if args.json && !rows.is_empty() {
        output::print_json(&json!({ "checks": rows }))?;
    }
    let Some(last) = problems.pop() else { return Ok(all_admitted.into()) };
    problems.iter().for_each(output::error);
    Err(last)
}

fn examine(arena: &Arena, source: &Source, game: Option<Game>, seed: &Seed) -> Result<Finding> {
    let bot = match arena.load(&source.name(), source.read(game)?) {
        Ok(bot) => bot,
        Err(LoadError::Refused(refusal)) => return Ok(Finding::Refused(refusal.to_string())),
        Err(failure) => bail!("{source}: {failure}"),
    };
    let games = match game {
        None => bot.games().to_vec(),
        Some(game) if bot.plays(game) => vec![game],
        Some(game) => {
            let (plays, entry) = (crate::bots::games_of(&bot), game.entry_point());
            return Ok(Finding::Refused(format!(
                "it plays {plays}, not {game}; a {game} bot exports `{entry}`"
            )));
        }
    };
    let trials = games
        .into_iter()
        .map(|game| check::trial(arena, &bot, game, seed))
        .collect::<Result<_>>()?;
    Ok(Finding::Admitted { bot, trials })
}

fn describe(word: &str, finding: &Finding, rules: &RuleArgs) -> String {
    let (bot, trials) = match finding {
        Finding::Admitted { bot, trials } => (bot, trials),
        Finding::Refused(reason) => {
            return format!(
                "{}: {}: {}",
                printable(word),
                styled(BAD, "refused"),
                printable(reason)
            );
        }
    };
    let games: Vec<&str> = bot.games().iter().map(|game| game.name()).collect();
    let memory = HumanBytes(bot.initial_memory_bytes());
    let mut rows = vec![
        ("game", vec![games.join(", ")]),
        ("size", vec![HumanBytes(bot.wasm().len() as u64).to_string()]),
        (
            "memory",
            vec![format!(
                "{memory} at the start; it may grow to {} MiB",
                trials[0].rules.memory_mib
            )],
        ),
        ("imports", import_lines(bot)),
    ];
    for trial in trials {
        let game = if games.len() > 1 && rules.game.is_none() {
            format!(" --game {}", trial.game())
        } else {
            String::new()
        };
        let seed = shell_flag("seed", trial.seed.as_str());
        let command =
            format!("harness match {} {seed}{game}{} --watch", shell_word(word), rules.as_flags());
        let name = account::seat_name(trial, 0);
        let mut lines = trial
            .outcome
            .fault_of(0)
            .map_or(Vec::new(), |fault| account::fault_lines(trial.game(), &name, fault));
        lines.push(account::result(trial));
        rows.extend([("trial", lines), ("fuel", fuel_lines(trial)), ("see it", vec![command])]);
    }
    let faulted = trials.iter().any(|trial| trial.outcome.fault_of(0).is_some());
    let caveat = if faulted {
        format!(", {}", styled(BAD, "but it faulted in its trial"))
    } else {
        String::new()
    };
    let rows = rows
        .into_iter()
        .map(|(label, lines)| format!("\n  {label:<8} {}", lines.join("\n           ")));
    format!(
        "{}: {}{caveat}{}",
        printable(bot.name()),
        styled(GOOD, "admitted"),
        rows.collect::<String>()
    )
}

fn import_lines(bot: &Bot) -> Vec<String> {
    let mut imports = bot.imports().to_vec();
    imports.sort_by_key(|import| (import.module, import.name));
    imports.dedup();
    let line = |module: &[&tank_admission::abi::Import]| {
        let names: Vec<&str> = module.iter().map(|import| import.name).collect();
        let is_foreign = module[0].game().is_some_and(|game| !bot.plays(game));
        let caveat = if is_foreign { " (another game's: calling one is a fault)" } else { "" };
        format!("{}: {}{caveat}", module[0].module, names.join(", "))
    };
    let lines: Vec<String> = imports.chunk_by(|a, b| a.module == b.module).map(line).collect();
    if lines.is_empty() { vec!["none, so it can do nothing".into()] } else { lines }
}

fn fuel_lines(trial: &Replay) -> Vec<String> {
    let FuelReport { total, mean, peak, allowance, overruns } = FuelReport::of(trial);
    let [total, mean, allowance] = [total, mean, allowance].map(grouped);
    let Some(peak) = peak.map(grouped) else {
        return vec![format!("{total} of the {allowance} for a match")];
    };
    let mut lines = vec![format!(
        "mean {mean} and peak {peak} a tick, of {allowance}; overruns: {}",
        grouped(overruns)
    )];
    if overruns > 0 {
        lines.push(
            "A bot that overruns goes on in the next tick, so it acts late. Build in release mode,"
                .into(),
        );
        lines.push("do less in a tick, and look for a loop that neither acts nor waits.".into());
    }
    lines
}

fn to_json(source: &Source, finding: &Finding) -> Value {
    let (bot, trials) = match finding {
        Finding::Admitted { bot, trials } => (bot, trials),
        Finding::Refused(reason) => {
            return json!({ "name": source.name(), "admitted": false, "reason": reason });
        }
    };
    let imports: Vec<String> =
        bot.imports().iter().map(|import| format!("{}.{}", import.module, import.name)).collect();
    let trial =
        |trial| json!({ "match": account::match_json(trial), "fuel": FuelReport::of(trial) });
    json!({
        "name": bot.name(),
        "admitted": true,
        "sha256": bot.id().sha256,
        "games": bot.games(),
        "size_bytes": bot.wasm().len(),
        "memory_bytes": bot.initial_memory_bytes(),
        "imports": imports,
        "trials": trials.iter().map(trial).collect::<Vec<_>>(),
    })
}

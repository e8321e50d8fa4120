//! `harness debug`.

use anyhow::Result;
use tank_core::matches::{self, DebugReport, DebugRequest, DebugStep};
use tank_core::text::{counted, grouped, printable};

use super::r#match::MatchArgs;
use super::output::{self, STRONG, styled};
use super::progress::while_busy;
use super::{Verdict, watch};

const STEPS_SHOWN: usize = 200;

const EXAMPLES: &str = "\
Examples:
  harness debug bot.py --seed 7 --watch             Step through the match in a browser
  harness debug bot.py hunter --seed 7 --tick 40    The lines that ran in tick 40
  harness debug hunter bot.py --seed 7              The last tick, with your bot in the second seat";

/// Show the lines that a script ran in one tick of a match, with its variables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// The tick, shot or turn, from 1 [default: the script's last]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u32).range(1..))]
    tick: Option<u32>,
    /// Leave out so many of that tick's first steps
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u32,
    /// Whose lines to show, 0 or 1 [default: those of the first script]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Show the match and the script side by side in a browser
    #[arg(long)]
    watch: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let Args { game, tick, skip, seat, watch: wants_page, json } = args;
    let request = DebugRequest { game: game.request()?, seat, tick, skip, wants_page };
    let report = while_busy("compiling and playing", || matches::debug(&request))?;
    if json {
        output::print_json(&report)?;
    } else if wants_page {
        output::print(heading(&report))?;
    } else {
        output::print(describe(&report, skip))?;
    }
    report.page.as_deref().map(watch::open_page).transpose()?;
    Ok(Verdict::Yes)
}

fn heading(DebugReport { game, seed, bots, seat, tick, total_steps, .. }: &DebugReport) -> String {
    let names = Vec::from_iter(bots.iter().map(|bot| printable(&bot.name))).join(" against ");
    format!(
        "{game}: {names}, seed {}\nIn {} {tick}, {} ran {}.",
        printable(seed.as_str()),
        game.tick_noun(),
        printable(&bots[*seat].name),
        counted(*total_steps, "line", "lines")
    )
}

fn describe(report: &DebugReport, skip: u32) -> String {
    let (mut lines, shown) = (vec![heading(report)], report.steps.len().min(STEPS_SHOWN));
    if shown > 0 {
        lines.push("Before each line are the variables that have changed, and after it its calls to the game.".into());
    }
    for (at, step) in report.steps[..shown].iter().enumerate() {
        let is_same_call =
            |other: &&DebugStep| (other.depth, &other.function) == (step.depth, &step.function);
        let before =
            report.steps[..at].iter().rfind(|other| other.depth <= step.depth).filter(is_same_call);
        if at == 0 || !is_same_call(&&report.steps[at - 1]) {
            lines.push(format!(
                "\n{}",
                styled(STRONG, &format!("{} in {}", step.function, step.file))
            ));
        }
        let known = before.and_then(|before| before.variables.as_deref()).unwrap_or_default();
        let changed = step.variables.iter().flatten().filter(|pair| !known.contains(pair));
        lines.extend(
            changed.map(|(name, value)| {
                format!("          {} = {}", printable(name), printable(value))
            }),
        );
        let file = report.files.iter().find(|file| file.path == step.file);
        let source = file
            .and_then(|file| file.text.lines().nth(step.line.saturating_sub(1) as usize))
            .unwrap_or_default();
        lines.push(format!(
            "{:>5}  {}  ({} fuel)",
            step.line,
            styled(STRONG, source.trim()),
            grouped(step.fuel)
        ));
        for call in &step.calls {
            let answer = call.answer.as_ref().map(|answer| format!(" gave {}", printable(answer)));
            lines.push(format!(
                "          > {}{}",
                printable(&call.call),
                answer.unwrap_or_default()
            ));
        }
    }
    let next = skip.saturating_add(shown as u32);
    if next < report.total_steps {
        lines.push(format!(
            "\nFor the other {}, add --skip {next} or --watch.",
            counted(report.total_steps - next, "step", "steps")
        ));
    }
    lines.join("\n")
}

//! What `tournament` and `merge` show of a finished run.

use std::time::Duration;

use anyhow::{Context, Result};
use tank_arena::Options;
use tank_games::Game;

pub use super::progress::Effort;
use crate::cli::output;
use crate::entries::Skipped;
use crate::pages;
use crate::text::{self, counted, grouped, printable};
use crate::tournament::{Hunts, Record, Roster, Run, Standing};

pub const HUNT_COLUMNS: [&str; 4] = ["Hunts", "Kills", "Shots on kills", "Faults"];
const COSTLIEST_NAMED: usize = 3;
const TOO_CLOSE: &str = "~";

#[derive(clap::Args)]
pub struct ShowArgs {
    /// Give the bots made-up names on the contest site
    #[arg(long)]
    pseudonyms: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl ShowArgs {
    pub fn finished(
        &self,
        run: &Run,
        json: String,
        options: Options,
        effort: Effort,
    ) -> Result<()> {
        if self.json {
            output::print(json.trim_end())?;
            left_out_lines(run.roster()).for_each(output::note);
        } else {
            output::print(summary(run))?;
        }
        drop(json);
        note_effort(run, &effort);
        let folder = text::shell_word(&run.path().to_string_lossy());
        if run.shard().is_some() {
            output::note(format!(
                "When all the shards are done: harness merge {folder} ... --out RUN"
            ));
            return Ok(());
        }
        output::note(format!(
            "The standings are saved in {}.",
            run.path().join("standings.csv").display()
        ));
        let site = pages::write_site(run, options, self.pseudonyms)
            .context("the standings are saved, but the contest site is not")?;
        output::note(format!("The contest site is {}.", site.display()));
        let key = run.path().join(pages::KEY_FILE);
        if self.pseudonyms {
            output::note(format!("Keep the key to its pseudonyms private: {}", key.display()));
        } else if key.exists() {
            output::warn(
                "the site had pseudonyms, and now shows the real names; \
                to hide them, give the command again with --pseudonyms",
            );
        }
        output::note(format!("To watch a match: {}", watch_command(run, folder)));
        Ok(())
    }
}

/// For the first match between the two best bots.
fn watch_command(run: &Run, folder: String) -> String {
    let best = run.standings().iter().take(run.game().seats());
    let names = best.map(|standing| text::shell_word(&standing.name));
    let words: Vec<String> = std::iter::once(folder).chain(names).collect();
    if words.iter().any(|word| word.trim_start_matches(['$', '\'']).starts_with('-')) {
        format!("harness replay --match 0 --watch -- {}", words.join(" "))
    } else {
        format!("harness replay {} --match 0 --watch", words.join(" "))
    }
}

fn summary(run: &Run) -> String {
    let (game, total) = (run.game(), run.totals().0);
    let (bots, each) = (counted(run.bots().len(), "bot", "bots"), grouped(run.roster().matches));
    let size = match (run.shard(), game) {
        (Some(shard), _) => {
            format!("shard {shard} is done: {}", counted(total, "match", "matches"))
        }
        (None, Game::Snark) => format!("{each} hunts each"),
        (None, _) => format!("{each} matches a pairing, {} in all", grouped(total)),
    };
    let seed = printable(run.seed().as_str());
    let mut parts = vec![format!("{game}: {bots}, seed {seed}, {size}")];
    if run.shard().is_none() {
        parts.push(table(run));
        if run.standings().iter().any(is_too_close) {
            parts.push(format!(
                "{TOO_CLOSE} Cannot be told from the bot below it: the gap could be luck. More --matches may part them."
            ));
        }
    }
    parts.push(Vec::from_iter(left_out_lines(run.roster())).join("\n"));
    parts.join("\n\n").trim_end().to_owned()
}

fn is_too_close(standing: &Standing) -> bool {
    matches!(standing.record, Record::Duels(duels) if duels.too_close_to_next)
}

fn table(run: &Run) -> String {
    let duels = [
        "Rank",
        "",
        "Bot",
        "Score",
        "Wins",
        "Draws",
        "Losses",
        "Rating",
        "95% interval",
        "Faults",
        "Overruns",
    ];
    let header: &[&str] = match run.game() {
        Game::Tank => &duels,
        Game::Atlas => &duels[..duels.len() - 1],
        Game::Snark => &[&["Rank", "Bot"], &HUNT_COLUMNS[..]].concat(),
    };
    let row = |standing: &Standing| {
        let (rank, name) = (standing.rank.to_string(), standing.name.clone());
        let mut cells = match standing.record {
            Record::Hunts(sum) => [rank, name].into_iter().chain(hunt_cells(sum)).collect(),
            Record::Duels(duels) => vec![
                rank,
                if duels.too_close_to_next { TOO_CLOSE } else { "" }.into(),
                name,
                text::percent(duels.score),
                grouped(duels.tally.wins),
                grouped(duels.tally.draws),
                grouped(duels.tally.losses),
                duels.rating.round().to_string(),
                format!("{} to {:4}", duels.rating_low.round(), duels.rating_high.round()),
                grouped(duels.tally.faults),
                grouped(duels.tally.overruns),
            ],
        };
        cells.truncate(header.len());
        cells
    };
    output::table(header, &["Bot"], run.standings().iter().map(row))
}

pub fn hunt_cells(sum: Hunts) -> [String; HUNT_COLUMNS.len()] {
    [sum.hunts.into(), sum.kills.into(), sum.shots, sum.faults.into()].map(grouped)
}

/// A line for each entry that is not in the standings, safe to print.
pub fn left_out_lines(roster: &Roster) -> impl Iterator<Item = String> {
    let unqualified = roster.unqualified.iter().map(|entry| {
        format!("Did not qualify: {}: {}", printable(&entry.bot.name), printable(&entry.reason))
    });
    let disqualified =
        roster.disqualified.iter().map(|bot| format!("Disqualified: {}", printable(&bot.name)));
    unqualified.chain(disqualified).chain(skipped_lines(&roster.skipped))
}

pub fn skipped_lines(skipped: &[Skipped]) -> impl Iterator<Item = String> {
    skipped.iter().map(|entry| {
        let reason = Vec::from_iter(entry.reason.lines().map(str::trim)).join(" ");
        format!("Skipped: {}: {}", printable(&entry.file), printable(&reason))
    })
}

fn note_effort(run: &Run, Effort { matches, time, costs }: &Effort) {
    let all: Duration = costs.iter().sum();
    if all.is_zero() {
        return;
    }
    let mut costs: Vec<_> = costs.iter().zip(run.bots()).collect();
    costs.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
    let shares = costs.iter().take(COSTLIEST_NAMED).map(|(cost, bot)| {
        format!("{} ({:.0}%)", printable(&bot.name), 100.0 * cost.div_duration_f64(all))
    });
    output::note(format!(
        "\nPlayed {} in {:.1} s. The bots that cost the most time: {}.",
        counted(*matches, "match", "matches"),
        time.as_secs_f64(),
        Vec::from_iter(shares).join(", ")
    ));
}

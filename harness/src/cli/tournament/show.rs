//! What `tournament` and `merge` show of a finished run.

use std::time::Duration;

use anyhow::{Context, Result};
use tank_arena::Sandbox;
use tank_core::matches::Hunts;
use tank_core::site::{self, Naming, SiteReport, SiteRequest};
use tank_core::text::{self, counted, grouped, printable};
use tank_core::tournament::{
    Duels, Effort, Finals, Kept, Record, Run, SeatWins, Standing, TournamentReport,
};

use crate::cli::output::{self, match_count};
use crate::cli::progress::Terminal;

pub(crate) const HUNT_COLUMNS: [&str; 4] = ["Hunts", "Kills", "Shots on kills", "Faults"];
const COSTLIEST_NAMED: usize = 3;
const TOO_CLOSE: &str = "~";

#[derive(clap::Args)]
pub(crate) struct ShowArgs {
    /// Give the bots made-up names on the contest site [default: for a course's download, or with teams]
    #[arg(long)]
    pseudonyms: bool,
    /// Show the entries' own names on the contest site
    #[arg(long, conflicts_with = "pseudonyms")]
    real_names: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl ShowArgs {
    pub(crate) fn pseudonyms(&self) -> Option<bool> {
        (self.pseudonyms || self.real_names).then_some(self.pseudonyms)
    }

    pub(crate) fn finished(&self, report: &TournamentReport, sandbox: Sandbox) -> Result<()> {
        let TournamentReport { run, effort, .. } = report;
        if self.json {
            output::print(run.to_json()?.trim_end())?;
            run.roster().left_out().for_each(output::note);
        } else {
            output::print(summary(run))?;
        }

        note_effort(run, effort);
        let folder = text::shell_word(&run.path().to_string_lossy());
        if run.shard().is_some() {
            output::note(format!(
                "When all the shards are done: harness merge {folder} ... --out RUN"
            ));
            return Ok(());
        }
        let standings = run.path().join("standings.csv");
        output::note(format!("The standings are saved in {}.", standings.display()));
        let hides_names = Kept::of_run(run.path())?.hides_names();
        let naming = if hides_names { Naming::Pseudonyms } else { Naming::Own };
        let request = SiteRequest { run, naming, sandbox };
        let SiteReport { page, key } = site::publish(&request, &Terminal::new())
            .context("the standings are saved, but the contest site is not")?;
        output::note(format!("The contest site is {}.", page.display()));
        if let Some(key) = key.filter(|_| hides_names) {
            output::note(format!(
                "It has made-up names. Keep their key private: {}",
                key.display()
            ));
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
    let size = match run.shard() {
        Some(shard) => {
            format!("shard {shard} is done: {}", match_count(total))
        }
        None if game.is_solo() => format!("{each} hunts each"),
        None if let Some(each) = run.roster().matches_each => {
            format!("a sample of about {} matches each, {} in all", grouped(each), grouped(total))
        }
        None => format!("{each} matches a pairing, {} in all", grouped(total)),
    };
    let seed = printable(run.seed().as_str());
    let mut parts = vec![format!("{game}: {bots}, seed {seed}, {size}")];
    if run.shard().is_none() {
        parts.push(table(run));
        if run.roster().matches_each.is_some() {
            parts.push("Each score is an estimate of the bot's mean against the whole field. It allows for how strong its opponents were.".into());
        }
        if run.standings().iter().any(is_too_close) {
            let cure = match run.finals() {
                Some(_) => "More --finals or --finals-matches",
                None if run.roster().matches_each.is_some() => "More --matches-each, or --finals,",
                None => "More --matches, or --finals,",
            };
            parts.push(format!(
                "{TOO_CLOSE} Cannot be told from the bot below it: the gap could be luck. {cure} may part them."
            ));
        }
        parts.extend(run.finals().map(|finals| finals_table(run, finals)));
        parts.extend(wins_by_seat(run));
    }
    parts.push(Vec::from_iter(run.roster().left_out()).join("\n"));
    parts.join("\n\n").trim_end().to_owned()
}

fn finals_table(run: &Run, finals: &Finals) -> String {
    let row = |standing: &Standing| {
        let Record::Duels(Duels { finals: Some(record), .. }) = standing.record else {
            return None;
        };
        let score = format!("{:.2}%", 100.0 * record.score?);
        Some(vec![standing.rank.to_string(), standing.name.clone(), score, grouped(record.matches)])
    };
    let rows = run.standings().iter().filter_map(row);
    format!(
        "The first {} are ranked by the finals: {} against the whole field, at most {} each.\n\n{}",
        finals.finalists(),
        counted(finals.matches(), "more match", "more matches"),
        grouped(finals.plan.max_matches),
        output::table(&["Rank", "Bot", "Score", "Matches"], &["Bot"], rows)
    )
}

fn wins_by_seat(run: &Run) -> Option<String> {
    let (seats, names) = (run.wins_by_seat(), run.game().info().seat_names);
    let share = |wins: &SeatWins| format!("{} {}", names[wins.seat], text::percent(wins.win_rate));
    let shares = Vec::from_iter(seats.iter().map(share)).join(", ");
    (!seats.is_empty()).then(|| format!("Matches won, by seat: {shares}."))
}

fn is_too_close(standing: &Standing) -> bool {
    matches!(standing.record, Record::Duels(duels) if duels.too_close_to_next)
}

fn table(run: &Run) -> String {
    let mut header = vec!["Rank"];
    if run.game().is_solo() {
        header.extend(["Bot"].into_iter().chain(HUNT_COLUMNS));
    } else {
        header.extend(["", "Bot", "Score", "Wins", "Draws", "Losses"]);
        header.extend(["Rating", "95% interval", "Faults"]);
        header.extend(run.game().info().is_real_time.then_some("Overruns"));
    }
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
    output::table(&header, &["Bot"], run.standings().iter().map(row))
}

pub(crate) fn hunt_cells(sum: Hunts) -> [String; HUNT_COLUMNS.len()] {
    [sum.hunts.into(), sum.kills.into(), sum.shots, sum.faults.into()].map(grouped)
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
        match_count(*matches),
        time.as_secs_f64(),
        Vec::from_iter(shares).join(", ")
    ));
}

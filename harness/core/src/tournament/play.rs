//! From a folder of entries to a finished run.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use rayon::prelude::*;
use tank_arena::{Arena, Bot, Sandbox};

use super::finals::FinalsPlan;
use super::forecast::Forecast;
use super::manifest::{Manifest, Roster};
use super::runner::Tournament;
use super::unsettled::Unsettled;
use super::{Folder, Kept, Shard, TournamentReport, changes, folder, qualifying, recheck};
use crate::bots::Format;
use crate::class::{Class, Entrants, Skipped};
use crate::contest::{self, Contest};
use crate::error::{Result, bail, ensure};
use crate::matches::PassMark;
use crate::message::message;
use crate::progress::Progress;
use crate::text::{counted, printable};

pub const DEFAULT_MATCHES: u32 = 100;

pub struct TournamentRequest {
    /// What it leaves open is as the run had it before, if there is a run.
    pub contest: Contest,
    pub out: Destination,
    pub shard: Option<Shard>,
    pub sandbox: Sandbox,
    /// What the run is to remember.
    pub kept: Kept,
}

pub enum Destination {
    /// A new or empty folder, or a run to resume or extend.
    Folder(PathBuf),
    /// The next numbered folder in this one.
    NewIn(PathBuf),
}

pub fn play(
    class: &Class,
    request: TournamentRequest,
    progress: &dyn Progress,
) -> Result<TournamentReport> {
    let TournamentRequest { mut contest, out, shard, sandbox, kept } = request;
    ensure!(
        shard.is_none() || contest.seed.is_some(),
        invalid: [Shard] " needs a seed that all the shards share; give " [Seed] ", or set one in the contest file"
    );
    // A folder that cannot be used is reported before the bots are compiled. A new one is made only after.
    let existing = match &out {
        Destination::Folder(path) if path.exists() => Some(Folder::claim(path)?),
        _ => None,
    };
    // A late entry for another game must not change what a run plays.
    contest.game = contest.game.or_else(|| Some(existing.as_ref()?.manifest.as_ref()?.game));
    let last = existing.as_ref().and_then(|run| folder::last_roster(run.path()));
    contest.matches_each =
        contest.matches_each.or(last.as_ref().and_then(|last| last.matches_each));
    let finals = FinalsPlan::of(&contest, last.as_ref().and_then(|last| last.finals))?;
    let mut arena = Arena::new(&sandbox, contest.rules.clone())?;
    if let Some((run, last)) = existing.as_ref().zip(last.as_ref()) {
        arena = arena.with_runtimes(folder::own_runtimes(run.path(), last));
    }
    let (entrants, disqualified) = load(&arena, &contest, class, progress)?;

    let mut folder = match (existing, &out) {
        (Some(folder), _) => folder,
        (None, Destination::Folder(path)) => Folder::claim(path)?,
        (None, Destination::NewIn(parent)) => Folder::claim_new(parent)?,
    };
    let own_seed = || Some(folder.manifest.as_ref()?.seed.clone());
    let seed = contest.seed.clone().or_else(own_seed).map_or_else(contest::fresh_seed, Ok)?;
    let wanted = Manifest::new(entrants.game, seed.clone(), shard, &contest.rules);
    let manifest = folder.agree(wanted)?;
    for file in recheck::unbound_files(folder.path(), &manifest)? {
        recheck::play_again(folder.path(), &manifest, &arena, &file, &entrants.bots)?;
    }
    let shown = folder.path().display();
    progress.note(message!(
        "Seed {seed}. Results go to {shown}; if this stops, the same command with " [Output = shown] " goes on."
    ));

    let (everyone, unsettled) = (entrants.bots.clone(), Unsettled::of(&entrants, &disqualified));
    let last = last.or_else(|| folder::last_roster(folder.path()));
    if let Some(last) = &last {
        contest.matches.get_or_insert(last.matches);
        changes::check(folder.path(), last, &entrants, &contest, progress)?;
    }
    kept.save(&folder)?;
    let (game, is_sampled) = (manifest.game, contest.sampling().is_some());
    let forecast =
        |bots, matches| Forecast { arena: &arena, game, bots, matches, is_sampled }.tell(progress);
    // Qualifying takes long too, and nobody should wait for it to hear this.
    let forecasts_early = contest.qualify && last.is_none();
    if forecasts_early {
        let bots = everyone.len() as u64;
        let in_full = (bots - 1) * u64::from(contest.matches.unwrap_or(DEFAULT_MATCHES));
        let each = contest.sampling().map_or(in_full, u64::from);
        forecast(&everyone, bots * each / 2 / shard.map_or(1, |shard| shard.count.into()))?;
    }
    let (mut roster, players) =
        admit(&folder, &arena, &contest, &manifest, entrants, &disqualified, progress)?;
    if players.len() < manifest.game.seats() {
        unsettled.check(Some(folder.path()))?;
        bail!(
            "{} left to play, too few for a tournament; add entries, or admit some of these:{}",
            counted(players.len(), "bot is", "bots are"),
            indented(roster.left_out())
        );
    }
    if finals.is_some() && manifest.game.is_solo() {
        progress.warn(message!([Finals] " does nothing in a game for one, whose ranks have no luck to settle"));
    } else if let Some(plan) = finals {
        plan.longest(plan.finalists as usize, players.len())?;
        roster.finals = finals;
    }
    let resume = || Tournament::resume(&folder, &manifest, roster);
    let mut tournament = progress.uncounted("Reading earlier results", resume)?;
    let files = BTreeMap::from_iter(everyone.iter().map(|bot| (&bot.id().sha256, bot)));
    let keep =
        |(sha256, bot): (&String, &Bot)| folder.keep_copy(sha256, Format::of(bot.id()), bot.file());
    arena.in_parallel(|| files.into_par_iter().try_for_each(keep))?;
    let runtimes = everyone.iter().filter_map(|bot| bot.id().runtime.as_ref().zip(bot.runtime()));
    for (id, wasm) in BTreeMap::from_iter(runtimes) {
        folder.keep_copy(&id.sha256, Format::Wasm, wasm)?;
    }
    // Even with nothing to play, a shard that lacks a late entry must not merge as a finished one.
    if shard.is_some() && last.is_some_and(|last| unsettled.has_newcomer_to(&last)) {
        tournament.start_journal()?;
    }
    if !forecasts_early {
        forecast(&players, tournament.missing().count() as u64)?;
    }
    let mut effort = tournament.play(&arena, &players, progress)?;
    unsettled.check(Some(folder.path()))?;
    effort.add(tournament.play_finals(&arena, &players, progress)?);
    drop((arena, everyone, players));
    let run = progress.uncounted("Ranking", || tournament.finish())?;
    Ok(TournamentReport { run, effort, _lock: folder })
}

/// At least enough bots for a match.
fn load<'a>(
    arena: &Arena,
    contest: &Contest,
    class: &'a Class,
    progress: &dyn Progress,
) -> Result<(Entrants, HashSet<&'a str>)> {
    let shown = &class.name;
    let entries = class.entries.iter().filter(|entry| entry.is_handed_in() || entry.is_team);
    let entries = Vec::from_iter(entries.cloned());
    ensure!(
        !entries.is_empty(),
        "there are no bots in {shown}; put {} files there, or give another folder",
        Format::endings()
    );
    if !contest.late.ranked {
        class.check_lateness_is_known()?;
    }
    let disqualified = class.disqualified(contest)?;
    let entrants = Entrants::load(arena, &entries, contest, progress)?;
    let game = entrants.game;
    let others = (entrants.other_games > 0).then(|| {
        let count = counted(entrants.other_games, "bot plays", "bots play");
        message!("{count} another game than {game}; " [Game] " chooses the game")
    });
    if entrants.bots.len() < game.seats() {
        Unsettled::of(&entrants, &disqualified).check(None)?;
        let found = entrants.bots.first().map_or(format!("no {game} bot"), |bot| {
            format!("only one {game} bot, {}", printable(bot.name()))
        });
        let fix = match game.is_solo() {
            true => "add one",
            false => "a tournament needs two or more, and `harness grade` tries one alone",
        };
        let skipped = indented(entrants.skipped.iter().map(Skipped::line));
        let others = others.map(|others| message!("\n  "[..others]));
        bail!(invalid: "{shown} holds {found}; {fix}{skipped}" [..others.unwrap_or_default()]);
    }
    if let Some(others) = others {
        progress.note(message!("Left out: " [..others] "."));
    }
    entrants.notes.iter().for_each(|note| progress.note(printable(note).as_ref().into()));
    Ok((entrants, disqualified))
}

/// The roster, and the bots on it that play.
fn admit(
    folder: &Folder,
    arena: &Arena,
    contest: &Contest,
    manifest: &Manifest,
    Entrants { game, bots, skipped, .. }: Entrants,
    disqualified: &HashSet<&str>,
    progress: &dyn Progress,
) -> Result<(Roster, Vec<Bot>)> {
    let (disqualified, mut players): (Vec<Bot>, Vec<Bot>) =
        bots.into_iter().partition(|bot| disqualified.contains(bot.name()));
    let mut unqualified = Vec::new();
    if contest.qualify {
        let pass_mark = PassMark::lab(arena, game, &contest.grading)?;
        let total = players.len() as u64 * u64::from(pass_mark.matches);
        progress.step(total, "qualifying matches", || -> Result<()> {
            for bot in std::mem::take(&mut players) {
                match qualifying::shortfall(folder, manifest, arena, &pass_mark, &bot, progress)? {
                    Some(shortfall) => unqualified.push(shortfall),
                    None => players.push(bot),
                }
            }
            Ok(())
        })?;
    }
    let ids = |bots: &[Bot]| bots.iter().map(|bot| bot.id().clone()).collect();
    let roster = Roster {
        matches: match game.solo(arena.rules()) {
            Some(solo) => solo.matches(),
            None => contest.matches.unwrap_or(DEFAULT_MATCHES),
        },
        matches_each: contest.sampling().filter(|_| !game.is_solo()),
        finals: None,
        bots: ids(&players),
        qualify: contest.qualify,
        grading: contest.grading.clone(),
        unqualified,
        disqualified: ids(&disqualified),
        skipped,
    };
    Ok((roster, players))
}

fn indented(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("\n  {line}")).collect()
}

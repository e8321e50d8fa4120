//! From a folder of entries to a finished run.

use std::path::{Path, PathBuf};

use tank_arena::{Arena, Bot, Options};
use tank_games::Seed;

use super::finals::FinalsPlan;
use super::host_failure::HostFailures;
use super::manifest::{Manifest, Roster, Shard};
use super::runner::Tournament;
use super::{Folder, TournamentReport, changes, folder, qualifying, recheck};
use crate::contest::{self, Contest};
use crate::entries::{self, Class, Entry, Field, Skipped};
use crate::error::{Result, bail, ensure};
use crate::lms::Gradebook;
use crate::matches::PassMark;
use crate::message::message;
use crate::progress::Progress;
use crate::text::{counted, printable};
use crate::{bots, files};

pub(crate) const DEFAULT_MATCHES: u32 = 100;

pub struct TournamentRequest {
    /// A folder or a zip.
    pub entries: PathBuf,
    /// What it leaves open is as the run had it before, if there is a run.
    pub contest: Contest,
    /// An export that tells who is who, as it does in grading.
    pub gradebook: Option<PathBuf>,
    pub out: Destination,
    pub shard: Option<Shard>,
    pub options: Options,
}

pub enum Destination {
    /// A new or empty folder, or a run to resume or extend.
    Folder(PathBuf),
    /// The next numbered folder in this one.
    NewIn(PathBuf),
}

pub fn play(request: TournamentRequest, progress: &dyn Progress) -> Result<TournamentReport> {
    let TournamentRequest { entries: source, mut contest, gradebook, out, shard, options } =
        request;
    let shown = source.display();
    ensure!(
        shard.is_none() || contest.seed.is_some(),
        invalid: [Shard] " needs a seed that all the shards share; give " [Seed] ", or set one in the contest file"
    );
    ensure!(
        !files::is_run_folder(&source),
        invalid: "{shown} is a run folder; to go on with it, give the folder of entries, and this one as " [Output]
    );
    let book = gradebook.as_deref().map(Gradebook::read).transpose()?;
    let mut class = Class::read(&source, contest.teams.as_deref(), book.as_ref(), progress)?;
    class.decide(&contest, f64::MAX, progress)?;
    let mut entries = class.entries;
    entries.retain(|entry| entry.is_handed_in() || entry.owner.absorbed.is_some());
    // A folder that cannot be used is told before the bots are compiled. A new one is made only after.
    let existing = match &out {
        Destination::Folder(path) if path.exists() => Some(Folder::claim(path)?),
        _ => None,
    };
    // A late entry for another game must not change what a run plays.
    contest.game = contest.game.or_else(|| Some(existing.as_ref()?.manifest()?.game));
    let last = existing.as_ref().and_then(Folder::last_roster);
    let finals = FinalsPlan::of(&contest, last.as_ref().and_then(|last| last.finals))?;
    let options = match existing.as_ref().zip(last.as_ref()) {
        Some((run, last)) => folder::with_own_runtime(&options, run.path(), last),
        None => options,
    };
    let arena = bots::arena(&contest.rules, &options, Some(&source))?;
    let field = load(&arena, &contest, entries, &source, progress)?;

    let mut folder = match (existing, &out) {
        (Some(folder), _) => folder,
        (None, Destination::Folder(path)) => Folder::claim(path)?,
        (None, Destination::NewIn(parent)) => Folder::claim_new(parent)?,
    };
    let own_seed = || Some(folder.manifest()?.seed.clone());
    let seed = contest.seed.clone().or_else(own_seed).map_or_else(contest::fresh_seed, Ok)?;
    let manifest = folder.agree(Manifest::new(field.game, seed.clone(), shard, &contest.rules))?;
    recheck::with_bots(folder.path(), &manifest, &arena, &field.bots)?;
    let shown = folder.path().display();
    progress.note(message!(
        "Seed {seed}. Results go to {shown}; if this stops, the same command with " [Output = shown] " goes on."
    ));

    let (everyone, failures) = (field.bots.clone(), HostFailures::of(&field, &contest));
    let last = last.or_else(|| folder.last_roster());
    if let Some(last) = &last {
        contest.matches.get_or_insert(last.matches);
        changes::check(folder.path(), last, &field, &contest, progress)?;
    }
    let (mut roster, players) = admit(&folder, &arena, &contest, &seed, field, progress)?;
    if players.len() < manifest.game.seats() {
        failures.check(Some(folder.path()))?;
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
    let mut tournament =
        progress.uncounted("Reading earlier results", || Tournament::resume(&folder, roster))?;
    tournament.publish_rules()?;
    everyone.iter().try_for_each(|bot| tournament.keep_copy(bot.id(), bot.file()))?;
    everyone.iter().find_map(Bot::runtime).map_or(Ok(()), |it| tournament.keep_runtime(it))?;
    // Even with nothing to play, a shard that lacks a late entry must not merge as a finished one.
    if shard.is_some() && last.is_some_and(|last| failures.has_newcomer_to(&last)) {
        tournament.start_journal()?;
    }
    let mut effort = tournament.play(&arena, &players, progress)?;
    failures.check(Some(folder.path()))?;
    effort.add(tournament.play_finals(&arena, &players, progress)?);
    drop((arena, everyone, players));
    Ok(TournamentReport {
        run: progress.uncounted("Ranking", || tournament.finish())?,
        effort,
        _lock: folder,
    })
}

/// At least enough bots for a match.
fn load(
    arena: &Arena,
    contest: &Contest,
    entries: Vec<Entry>,
    source: &Path,
    progress: &dyn Progress,
) -> Result<Field> {
    let shown = source.display();
    ensure!(
        !entries.is_empty(),
        "there are no bots in {shown}; put .py or .wasm files there, or give another folder"
    );
    contest.check_disqualified(entries.iter().map(|entry| entry.name.as_str()))?;
    let mut field = entries::load(arena, entries, contest.game, progress)?;
    if !contest.late.ranked {
        field.leave_out_late();
    }

    let game = field.game;
    let others = (field.other_games > 0).then(|| {
        let count = counted(field.other_games, "bot plays", "bots play");
        message!("{count} another game than {game}; " [Game] " chooses the game")
    });
    if field.bots.len() < game.seats() {
        HostFailures::of(&field, contest).check(None)?;
        let found = field.bots.first().map_or(format!("no {game} bot"), |bot| {
            format!("only one {game} bot, {}", printable(bot.name()))
        });
        let fix = match game.is_solo() {
            true => "add one",
            false => "a tournament needs two or more, and `harness grade` tries one alone",
        };
        let skipped = indented(field.skipped.iter().map(Skipped::line));
        let others = others.map(|others| message!("\n  "[..others]));
        bail!(invalid: "{shown} holds {found}; {fix}{skipped}" [..others.unwrap_or_default()]);
    }
    if let Some(others) = others {
        progress.note(message!("Left out: " [..others] "."));
    }
    field.notes.iter().for_each(|note| progress.note(printable(note).as_ref().into()));
    Ok(field)
}

/// The roster, and the bots on it that play.
fn admit(
    folder: &Folder,
    arena: &Arena,
    contest: &Contest,
    seed: &Seed,
    Field { game, bots, skipped, .. }: Field,
    progress: &dyn Progress,
) -> Result<(Roster, Vec<Bot>)> {
    let (disqualified, mut players): (Vec<Bot>, Vec<Bot>) =
        bots.into_iter().partition(|bot| contest.is_disqualified(bot.name()));
    let mut unqualified = Vec::new();
    if contest.qualify {
        let pass_mark = PassMark::lab(arena, game, &contest.grading)?;
        let total = players.len() as u64 * u64::from(pass_mark.matches);
        progress.step(total, "qualifying matches", || -> Result<()> {
            for bot in std::mem::take(&mut players) {
                match qualifying::shortfall(folder, arena, &pass_mark, seed, &bot, progress)? {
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

//! One bot against several opponents, and what a change to it won and lost.

mod opponents;

use serde::Serialize;
use tank_arena::{Arena, Bot, Sandbox};
use tank_games::{BotId, Game, Replay, Rules, Seed};

use crate::bots::{self, Source};
use crate::error::{Context, Result, ensure};
use crate::matches::{CauseCount, MatchSetup, Played, Series, Tally, causes, habits};
use crate::progress::Progress;
use crate::stats;
pub use opponents::Opponents;

/// The results of the old bot, and the matches that differ, are held in memory.
pub const MAX_MATCHES: u32 = 100_000;
const MAX_LOSSES_KEPT: usize = 48;

pub struct SparRequest {
    pub bot: Source,
    /// Without any, the examples that suit the rules.
    pub opponents: Vec<Opponents>,
    /// An earlier version of the bot, which plays the same matches.
    pub since: Option<Source>,
    pub game: Option<Game>,
    pub rules: Rules,
    pub seed: Seed,
    /// Against each opponent; an even number.
    pub matches: u32,
    /// Whether to record some losses.
    pub keeps_losses: bool,
    pub sandbox: Sandbox,
}

#[derive(Serialize)]
pub struct SparReport {
    pub game: Game,
    pub seed: Seed,
    pub bot: BotId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<BotId>,
    pub opponents: Vec<Bout>,
    /// From what the bot did against the opponent that it does worst against.
    pub advice: Vec<String>,
}

/// The series against one opponent, from the bot's side.
#[derive(Serialize)]
pub struct Bout {
    pub name: String,
    pub sha256: String,
    #[serde(flatten)]
    pub tally: Tally,
    /// From 0 to 1, with its 95% interval.
    pub score: f64,
    pub score_low: f64,
    pub score_high: f64,
    #[serde(rename = "setbacks")]
    pub causes: Vec<CauseCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<Changes>,
    /// `None` for a bot that lies in a zip.
    #[serde(skip)]
    pub source: Option<Source>,
    /// With their numbers.
    #[serde(skip)]
    pub losses: Vec<(u32, Replay)>,
}

/// How the old bot did in the same matches.
#[derive(Default, Serialize)]
pub struct Changes {
    pub score: f64,
    /// The matches in which the new bot does better, and those in which it does worse.
    pub won: Vec<Changed>,
    pub lost: Vec<Changed>,
}

#[derive(Serialize)]
pub struct Changed {
    #[serde(rename = "match")]
    pub number: u32,
    #[serde(flatten)]
    pub setup: MatchSetup,
    /// 1, a half or 0.
    pub before: f64,
    pub now: f64,
}

pub fn spar(request: &SparRequest, progress: &dyn Progress) -> Result<SparReport> {
    let SparRequest { rules, seed, matches, .. } = request;
    let arena = Arena::new(&request.sandbox, rules.clone())?;
    let named = request.opponents.iter().filter_map(Opponents::source).cloned();
    let sources = Vec::from_iter([request.bot.clone()].into_iter().chain(named));
    let (game, mut named) = bots::load_all(&arena, &sources, request.game)?;
    ensure!(
        !game.is_solo(),
        "{game} has no opponents; `harness grade` scores a bot, and `harness compare` two"
    );
    let bot = named.remove(0);
    // Seats go by name, so the old bot takes the new one's.
    let load_old = |source: &Source| {
        let old = bots::load_for(&arena, bot.name(), source.read(Some(game))?, Some(game));
        old.with_context(|| format!("{source} cannot play"))
    };
    let old = request.since.as_ref().map(load_old).transpose()?;
    if old.as_ref().is_some_and(|old| old.id() == bot.id()) {
        progress.warn(
            "the two versions are the same, byte for byte; was the new one saved and built?".into(),
        );
    }
    let opponents = opponents::load(&arena, game, &bot, &request.opponents, named, progress)?;

    let series = |opponent| Series { game, seed, bot: &bot, opponent: Some(opponent) };
    let total = u64::from(*matches) * opponents.len() as u64 * (1 + u64::from(old.is_some()));
    let kept = if request.keeps_losses { (MAX_LOSSES_KEPT / opponents.len()).max(1) } else { 0 };
    let mut room = MAX_LOSSES_KEPT;
    let mut bouts = Vec::new();
    progress.step(total, "matches", || -> Result<()> {
        for (opponent, source) in &opponents {
            let bout =
                play(&arena, series(opponent), old.as_ref(), *matches, kept.min(room), progress)?;
            room -= bout.losses.len();
            bouts.push(Bout { source: source.clone(), ..bout });
        }
        Ok(())
    })?;
    let hardest = bouts.iter().zip(&opponents).min_by_key(|(bout, _)| bout.tally.half_points());
    let advice = match hardest.filter(|(bout, _)| bout.score < 0.5) {
        Some((bout, (opponent, _))) => {
            habits::advice(&arena, series(opponent), *matches, &bout.causes)?
        }
        None => Vec::new(),
    };
    let old_name = request.since.as_ref().map(Source::name);
    let since = old.zip(old_name).map(|(old, name)| BotId { name, ..old.id().clone() });
    let (seed, bot) = (seed.clone(), bot.id().clone());
    Ok(SparReport { game, seed, bot, since, opponents: bouts, advice })
}

fn play(
    arena: &Arena,
    series: Series<'_>,
    old: Option<&Bot>,
    matches: u32,
    losses_kept: usize,
    progress: &dyn Progress,
) -> Result<Bout> {
    let mut earlier = Vec::new();
    if let Some(bot) = old {
        let old_series = Series { bot, ..series };
        old_series.play_all(arena, matches, progress, |played| earlier.push(played.result()))?;
    }
    let mut changes =
        Changes { score: Tally::from_iter(earlier.iter().copied()).score(), ..Changes::default() };
    let (mut tally, mut causes, mut lost) = (Tally::default(), Vec::new(), Vec::new());
    series.play_all(arena, matches, progress, |played: Played| {
        let (number, result) = (played.number, played.result());
        tally.add(result);
        let (before, now) = (earlier.get(number as usize).map(|old| old.points()), result.points());
        if let Some(before) = before.filter(|&before| before != now) {
            let list = if now > before { &mut changes.won } else { &mut changes.lost };
            list.push(Changed { number, setup: played.setup.clone(), before, now });
        }
        if result.winner() == Some(1) {
            lost.push((before == Some(0.0), number));
        }
        causes::add(&mut causes, played, &arena.rules().tank);
    })?;
    // Those that the change lost come first.
    lost.sort();
    let record = |&(_, number): &(bool, u32)| {
        Ok((number, series.nth(number, arena.rules()).examine(arena)?))
    };
    let (score_low, score_high) =
        stats::wilson_interval(f64::from(tally.half_points()) / 2.0, matches);
    let BotId { name, sha256, .. } = series.opponent.unwrap_or(series.bot).id().clone();
    Ok(Bout {
        name,
        sha256,
        tally,
        score: tally.score(),
        score_low,
        score_high,
        causes,
        since: old.map(|_| changes),
        source: None,
        losses: lost.iter().take(losses_kept).map(record).collect::<Result<_>>()?,
    })
}

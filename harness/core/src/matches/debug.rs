//! The lines that a script ran in one tick of one match.

use serde::{Serialize, Serializer};
use tank_arena::{Bot, MatchSpec, OfEachTick, TextId, Trace, Watch};
use tank_games::{BotId, Game, Replay, Seed};

use super::fuel_use;
use super::single::{MatchRequest, seat_bots};
use crate::bots::Source;
use crate::error::{Context, Result, ensure};
use crate::report::{self, SourceFile};

/// Of one tick, in one answer.
const MAX_DEBUG_STEPS: u32 = 10_000;
/// A page has no server to ask, so it shares out so many steps among all the other ticks.
const STEPS_ON_A_PAGE: u32 = 40_000;

pub struct DebugRequest {
    pub game: MatchRequest,
    /// Without one, that of the first script.
    pub seat: Option<usize>,
    /// Without one, the last in which the script played.
    pub tick: Option<u32>,
    /// How many of its steps to pass over.
    pub skip: u32,
    pub wants_page: bool,
}

#[derive(Serialize)]
pub struct DebugReport {
    pub game: Game,
    pub seed: Seed,
    pub bots: Vec<BotId>,
    pub seat: usize,
    pub tick: u32,
    pub total_steps: u32,
    pub steps: Vec<DebugStep>,
    #[serde(skip)]
    pub files: Vec<SourceFile>,
    #[serde(skip)]
    pub page: Option<String>,
}

#[derive(Serialize)]
pub struct DebugStep {
    pub file: String,
    pub line: u32,
    pub function: String,
    pub depth: u32,
    pub fuel: u64,
    /// In the order of the script. `None` past the limit on an answer's size.
    #[serde(serialize_with = "as_map")]
    pub variables: Option<Vec<(String, String)>>,
    pub calls: Vec<GameCall>,
}

#[derive(Serialize)]
pub struct GameCall {
    pub call: String,
    pub answer: Option<String>,
}

fn as_map<S: Serializer>(pairs: &Option<Vec<(String, String)>>, out: S) -> Result<S::Ok, S::Error> {
    match pairs {
        Some(pairs) => out.collect_map(pairs.iter().map(|(name, value)| (name, value))),
        None => out.serialize_none(),
    }
}

pub fn source_files(bot: &Bot) -> Vec<SourceFile> {
    bot.files()
        .into_iter()
        .map(|(path, text)| SourceFile { path: path.into(), text: text.into() })
        .collect()
}

pub fn debug(request: &DebugRequest) -> Result<DebugReport> {
    let (arena, game, bots) = seat_bots(&request.game)?;
    let seat = request.seat.or(bots.iter().position(|bot| bot.runtime().is_some())).unwrap_or(0);
    let bot = bots.get(seat).with_context(|| format!("{game} has no seat {seat}"))?;
    ensure!(
        bot.runtime().is_some(),
        "{} is compiled, so it has no lines to show; give a bot's source, such as bot.py",
        bot.name()
    );
    let (seed, seated) = (&request.game.seed, &Vec::from_iter(&bots));
    let spec = MatchSpec { game, seed, bots: seated, snark_at: request.game.solo_start };
    let needs_replay = request.wants_page || request.tick.is_none();
    let replay = needs_replay.then(|| fuel_use::record(&arena, spec)).transpose()?;
    let tick = request.tick.or(replay.as_ref().map(|replay| last_tick(replay, seat))).unwrap_or(1);
    let of_each_tick = match replay.as_ref().filter(|_| request.wants_page) {
        Some(replay) => OfEachTick::Steps(STEPS_ON_A_PAGE / replay.outcome.ticks.max(1)),
        None => OfEachTick::Nothing,
    };
    let steps = request.skip..request.skip.saturating_add(MAX_DEBUG_STEPS);
    let mut trace =
        arena.trace(spec, &Watch { seat, tick: Some((tick, steps.clone())), of_each_tick })?;
    let (noun, last) = (game.tick_noun(), trace.ticks_played);
    ensure!(
        last > 0,
        "the match ended before its first {noun}, since a bot faulted as it started; `harness match` shows why"
    );
    ensure!(
        (1..=last).contains(&tick),
        "this match has no {noun} {tick}; give one from 1 to {last}"
    );

    let mut files = source_files(bot);
    if let Some(Source::File(path)) = request.game.bots.get(seat) {
        rename_main_file(
            &mut files,
            &mut trace,
            &path.file_name().unwrap_or_default().to_string_lossy(),
        );
    }
    let text = |id: TextId| trace.texts[id as usize].clone();
    let own = trace.steps.iter().filter(|step| step.tick == tick && steps.contains(&step.number));
    let steps = Vec::from_iter(own.map(|step| {
        DebugStep {
            file: text(step.file),
            line: step.line,
            function: text(step.function),
            depth: step.depth,
            fuel: step.fuel,
            variables: step
                .variables
                .as_ref()
                .map(|all| all.iter().map(|&[name, value]| (text(name), text(value))).collect()),
            calls: step
                .calls
                .iter()
                .map(|&(call, answer)| GameCall { call: text(call), answer: answer.map(text) })
                .collect(),
        }
    }));
    let total_steps = trace.totals.get(&tick).copied().unwrap_or(0);
    let page = replay
        .filter(|_| request.wants_page)
        .map(|replay| report::debugger(&replay, &files, trace, tick))
        .transpose()?;
    let bots = bots.iter().map(|bot| bot.id().clone()).collect();
    Ok(DebugReport { game, seed: seed.clone(), bots, seat, tick, total_steps, steps, files, page })
}

fn last_tick(replay: &Replay, seat: usize) -> u32 {
    let last_turn = match &replay.play {
        tank_games::Play::Atlas(record) => {
            record.turns().iter().rposition(|turn| turn.seat == seat)
        }
        _ => None,
    };
    let fault = replay.outcome.fault_of(seat).map(|fault| fault.tick);
    fault.or(last_turn.map(|at| at as u32 + 1)).unwrap_or(replay.outcome.ticks).max(1)
}

/// A runtime is never told the real name, since that must not change how the script plays.
fn rename_main_file(files: &mut [SourceFile], trace: &mut Trace, name: &str) {
    let given = std::mem::replace(&mut files[0].path, name.into());
    trace.texts.iter_mut().filter(|text| **text == given).for_each(|text| *text = name.into());
}

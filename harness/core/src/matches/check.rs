//! Would a bot be admitted, and how does a trial match go?

use serde::{Serialize, Serializer};
use serde_json::json;
use tank_admission::abi::Import;
use tank_arena::{Arena, Bot, MatchSpec, Problem, Sandbox};
use tank_games::{FuelShare, Game, Location, Replay, Rules, RuntimeId, Seed};

use super::fuel_use::{self, Spending};
use crate::bots::{self, Format, Rejection, Source};
use crate::error::{Context, Result};
use crate::{languages, report};

pub const TRIAL_SEED: &str = "check";

pub struct CheckRequest {
    pub bot: Source,
    /// Without one, each game that the bot plays is tried.
    pub game: Option<Game>,
    pub rules: Rules,
    pub seed: Seed,
    /// Whether to find out where the fuel goes.
    pub profile: bool,
    pub sandbox: Sandbox,
}

#[derive(Serialize)]
pub struct CheckReport {
    pub name: String,
    pub admitted: bool,
    #[serde(flatten)]
    pub finding: Finding,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding {
    Admitted(Admitted),
    Refused {
        reason: String,
        #[serde(flatten)]
        location: Option<Location>,
    },
}

#[derive(Serialize)]
pub struct Admitted {
    pub sha256: String,
    #[serde(flatten)]
    pub runtime: Option<RuntimeId>,
    pub games: Vec<Game>,
    pub size_bytes: usize,
    /// At the start.
    pub memory_bytes: u64,
    #[serde(serialize_with = "import_names")]
    pub imports: Vec<&'static Import>,
    #[serde(serialize_with = "trial_summaries")]
    pub trials: Vec<Replay>,
    /// For each trial, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<Vec<Spending>>,
}

fn import_names<S: Serializer>(imports: &[&Import], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(imports.iter().map(|import| format!("{}.{}", import.module, import.name)))
}

fn trial_summaries<S: Serializer>(trials: &[Replay], out: S) -> Result<S::Ok, S::Error> {
    let summary =
        |trial| json!({"match": report::match_json(trial), "fuel": FuelReport::of(trial)});
    out.collect_seq(trials.iter().map(summary))
}

pub fn check(request: &CheckRequest) -> Result<CheckReport> {
    let CheckRequest { bot: source, game, rules, seed, profile, sandbox } = request;
    let arena = Arena::new(sandbox, rules.clone())?;
    let finding = match source.load(&arena, *game)? {
        Ok(bot) => {
            let trials = trials(&arena, &bot, *game, seed)?;
            let profile_of = |trial: &Replay| {
                with_trial(&arena, &bot, trial.game(), seed, |spec| {
                    fuel_use::profile(&arena, spec, trial)
                })
            };
            Finding::Admitted(Admitted {
                sha256: bot.id().sha256.clone(),
                runtime: bot.id().runtime.clone(),
                games: bot.games().to_vec(),
                size_bytes: bot.file().len(),
                memory_bytes: bot.initial_memory_bytes(),
                imports: bot.imports().to_vec(),
                profiles: trials
                    .iter()
                    .filter(|_| *profile)
                    .map(profile_of)
                    .collect::<Result<_>>()?,
                trials,
            })
        }
        Err(Rejection::Refused(Problem { message: reason, location })) => {
            Finding::Refused { reason, location }
        }
        Err(other @ Rejection::OtherGame { wanted, .. }) => Finding::Refused {
            reason: match source.format() {
                Format::Wasm => {
                    format!("{other}; a {wanted} bot exports `{}`", wanted.entry_point())
                }
                Format::Script(language) => format!(
                    "{other}; a {wanted} bot has `{}`",
                    languages::reader(language).line_for(wanted)
                ),
            },
            location: None,
        },
        Err(failure) => return Err(failure).with_context(|| source.to_string()),
    };
    let admitted = matches!(finding, Finding::Admitted(_));
    Ok(CheckReport { name: source.name(), admitted, finding })
}

/// A match in `only`, or else in each of the bot's games. It has seat 0, and `random` any other.
pub(crate) fn trials(
    arena: &Arena,
    bot: &Bot,
    only: Option<Game>,
    seed: &Seed,
) -> Result<Vec<Replay>> {
    let trial = |&game| with_trial(arena, bot, game, seed, |spec| fuel_use::record(arena, spec));
    only.as_ref().map_or(bot.games(), std::slice::from_ref).iter().map(trial).collect()
}

fn with_trial<T: Send>(
    arena: &Arena,
    bot: &Bot,
    game: Game,
    seed: &Seed,
    work: impl FnOnce(MatchSpec<'_>) -> Result<T> + Send,
) -> Result<T> {
    let opponent = bots::opponent(arena, game, bots::RANDOM)?;
    let bots: Vec<&Bot> = [bot].into_iter().chain(&opponent).collect();
    arena.in_parallel(|| work(MatchSpec { game, seed, bots: &bots, snark_at: None }))
}

/// The fuel that seat 0 used.
#[derive(Debug, Serialize)]
pub struct FuelReport {
    pub total: u64,
    /// For each tick, shot or turn.
    pub mean: u64,
    /// In one tick; only a real-time game has one.
    pub peak: Option<u64>,
    /// For such a tick, or else for the whole match.
    pub allowance: u64,
    pub overruns: u32,
    /// Where it went, if there were overruns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<FuelShare>,
}

impl FuelReport {
    pub fn of(replay: &Replay) -> Self {
        let (game, outcome) = (replay.game(), &replay.outcome);
        let peak = replay.play.fuel_by_tick(0).iter().map(|tick| tick.used).max();
        FuelReport {
            total: outcome.fuel[0],
            mean: outcome.fuel[0] / u64::from(outcome.ticks.max(1)),
            peak: game.info().is_real_time.then(|| peak.unwrap_or(0)),
            allowance: game.fuel(&replay.rules),
            overruns: outcome.overruns[0],
            functions: replay.fuel_use.iter().filter(|share| share.seat == 0).cloned().collect(),
        }
    }
}

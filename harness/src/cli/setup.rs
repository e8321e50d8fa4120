//! The flags that every command which plays has, and the sandbox that they describe.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use etcetera::BaseStrategy;
use tank_arena::{Options, Sandbox};
use tank_core::contest::seeds::GradingFlags;
use tank_core::contest::{self, Contest, dictionary};
use tank_core::files::lies_within;
use tank_games::tank::Preset;
use tank_games::{Game, RulesError, Seed};

use super::flags::{fill, shell_flag};
use super::{destination, output, preset, runtimes};

const CACHE_VARIABLE: &str = "HARNESS_CACHE_DIR";
const MAX_JOBS: i64 = 4_096;
/// A match never waits, so threads beyond the cores only cost memory. A few are allowed on any machine.
const JOBS_ALWAYS_ALLOWED: usize = 4;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// The game [default: the one that the bots play, or that most of a class plays]
    #[arg(long, value_parser = game_parser())]
    pub game: Option<Game>,
    /// Play by the rules of this contest file; the flags below override it
    #[arg(long, value_name = "FILE")]
    pub contest: Option<PathBuf>,
    /// The tank rules; beacons has walls, and is won on points [default: that of `.`, or classic]
    #[arg(long, value_parser = preset_parser())]
    preset: Option<Preset>,
    /// Ticks until a duel ends [default: 2000, or 1000 with beacons]
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
    /// Fuel for a tank's tick [100000], a hunt [10000000] or an Atlas match [1000000000]
    #[arg(long, value_name = "N")]
    fuel: Option<u64>,
    /// The side of the Snark grid [default: 10]
    #[arg(long, value_name = "N")]
    grid_size: Option<u32>,
    /// The Snark hunter's shots [default: 5]
    #[arg(long, value_name = "N")]
    shots: Option<u32>,
    /// The places of Atlas, one name a line [default: the built-in list]
    #[arg(long, value_name = "FILE")]
    dictionary: Option<PathBuf>,
}

pub(crate) fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(Game::name)).try_map(|name| name.parse::<Game>())
}

pub(crate) fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    let named = |name: String| Preset::ALL.into_iter().find(|preset| preset.name() == name);
    PossibleValuesParser::new(Preset::ALL.map(Preset::name))
        .try_map(move |name| named(name).ok_or("there is no such preset"))
}

impl RuleArgs {
    /// Unless the flags choose the rules, takes those that the bots of the command line ask for.
    pub(crate) fn suit(&mut self, bots: impl IntoIterator<Item = impl AsRef<str>>) {
        if self.preset.is_none() && self.contest.is_none() {
            self.preset = preset::for_bots(&Vec::from_iter(bots));
        }
    }

    /// The contest file, or the defaults, with the flags applied.
    pub(crate) fn contest(&self) -> Result<Contest> {
        self.apply_to(self.contest_file()?)
    }

    pub(crate) fn contest_file(&self) -> Result<Contest> {
        Ok(self.contest.as_deref().map(Contest::read).transpose()?.unwrap_or_default())
    }

    pub(crate) fn apply_to(&self, mut contest: Contest) -> Result<Contest> {
        contest.game = self.game.or(contest.game);
        if let Some(preset) = self.preset {
            let held = contest.set_preset(preset).join(", ");
            if !held.is_empty() {
                output::warn(format!(
                    "--preset {preset} changes only defaults, so the contest file still sets {held}"
                ));
            }
        }
        let rules = &mut contest.rules;
        rules.tank.max_ticks = self.max_ticks.unwrap_or(rules.tank.max_ticks);
        rules.snark.grid_size = self.grid_size.unwrap_or(rules.snark.grid_size);
        rules.snark.shots = self.shots.unwrap_or(rules.snark.shots);
        // The game may not be known until the bots are loaded.
        if let Some(fuel) = self.fuel {
            (rules.tank.fuel, rules.snark.fuel, rules.atlas.fuel) = (fuel, fuel, fuel);
        }
        if let Some(path) = &self.dictionary {
            rules.atlas.dictionary = Some(dictionary::read(path)?);
        }
        if let Err(RulesError { key, value, low, high }) = rules.validate() {
            let flag = key.rsplit('.').next().unwrap_or_default().replace('_', "-");
            anyhow::bail!("--{flag} is {value}, but must be from {low} to {high}");
        }
        if let Some(names) = &rules.atlas.dictionary {
            dictionary::doubts(names).into_iter().for_each(output::warn);
        }
        Ok(contest)
    }

    /// Those that a class keeps for its appeals.
    pub(crate) fn for_appeals(&self) -> GradingFlags {
        let RuleArgs { game, contest: _, preset, max_ticks, fuel, grid_size, shots, dictionary } =
            self.clone();
        GradingFlags {
            game,
            preset,
            max_ticks,
            fuel,
            grid_size,
            shots,
            dictionary,
            ..Default::default()
        }
    }

    /// Takes from a grading each flag that is not given, and returns those that it took.
    pub(crate) fn fill_from(&mut self, kept: &GradingFlags) -> RuleArgs {
        RuleArgs {
            game: fill(&mut self.game, &kept.game),
            contest: None,
            preset: fill(&mut self.preset, &kept.preset),
            max_ticks: fill(&mut self.max_ticks, &kept.max_ticks),
            fuel: fill(&mut self.fuel, &kept.fuel),
            grid_size: fill(&mut self.grid_size, &kept.grid_size),
            shots: fill(&mut self.shots, &kept.shots),
            dictionary: fill(&mut self.dictionary, &kept.dictionary),
        }
    }

    /// The files that these flags name.
    pub(crate) fn inputs(&self) -> [destination::Input<'_>; 2] {
        [
            ("the contest file", self.contest.as_deref()),
            ("the dictionary", self.dictionary.as_deref()),
        ]
    }

    /// These flags again, each after a space, for a command that is printed.
    pub(crate) fn as_flags(&self) -> String {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let flags = [
            ("game", self.game.map(|game| game.to_string())),
            ("contest", path(&self.contest)),
            ("preset", self.preset.map(|preset| preset.to_string())),
            ("max-ticks", self.max_ticks.map(|n| n.to_string())),
            ("fuel", self.fuel.map(|n| n.to_string())),
            ("grid-size", self.grid_size.map(|n| n.to_string())),
            ("shots", self.shots.map(|n| n.to_string())),
            ("dictionary", path(&self.dictionary)),
        ];
        let given = flags.into_iter().filter_map(|(name, value)| Some(shell_flag(name, &value?)));
        given.map(|flag| format!(" {flag}")).collect()
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct JobArgs {
    /// How many matches to play at once; it changes no result [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

impl JobArgs {
    pub(crate) fn sandbox(self, foreign: &[&Path]) -> Result<Sandbox> {
        Sandbox::new(self.options(foreign)?)
    }

    /// `foreign` are where other people's files lie. Whoever can put a file there could put native
    /// code in a cache there, so such a cache is not used.
    pub(crate) fn options(self, foreign: &[&Path]) -> Result<Options> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.jobs.map_or(cores, usize::from).min(cores.max(JOBS_ALWAYS_ALLOWED));
        let compiler =
            tank_arena::own_program().context("cannot find the harness's own program")?;
        Ok(Options {
            jobs,
            compiler: Some(compiler),
            cache: cache_folder()
                .filter(|cache| !foreign.iter().any(|path| lies_within(cache, path))),
            runtimes: runtimes::find(),
            released_program: runtimes::program(),
            before_compiling: Some(runtimes::announce_compiling),
        })
    }
}

/// For a command that plays one match at a time.
pub(crate) fn one_job(foreign: &[&Path]) -> Result<Sandbox> {
    JobArgs { jobs: Some(1) }.sandbox(foreign)
}

fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os(CACHE_VARIABLE) {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("tank-harness")),
    }
}

/// The seed that was given, or else a fresh one.
pub(crate) fn seed_or_fresh(given: Option<Seed>) -> Result<Seed> {
    Ok(given.map_or_else(contest::fresh_seed, Ok)?)
}

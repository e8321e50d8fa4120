//! What a run is of: the manifest, which changes only its format, and the roster, which may.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use tank_games::{BotId, ENGINE_VERSION, Game, Rules, RuntimeId, Seed};

use super::Shard;
use super::finals::FinalsPlan;
use super::origin::Origin;
use super::schedule::Schedule;
use crate::class::Skipped;
use crate::contest::{Grading, check_matches};
use crate::error::{Context, Result, ensure};
use crate::files::RUN_FORMAT;
use crate::text::printable;

/// From format 2, every stored result names its [`Origin`]. Format 3 adds the beacons rules,
/// and finals. Format 4 names each script's language, and a script may be several files.
/// Format 5 adds the sampled round robin.
const VERSION: u32 = 5;

/// Results can stand side by side only if all of this is the same. It is the folder's `run.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: String,
    version: u32,
    /// Set in a run of format 1 that went on in a later one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    began_in_format_1: bool,
    /// The release that began the run. Any other with the same engine can go on with it.
    pub harness: String,
    pub engine: u32,
    pub game: Game,
    pub seed: Seed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub rules: Rules,
}

impl Manifest {
    pub(crate) fn new(game: Game, seed: Seed, shard: Option<Shard>, all_rules: &Rules) -> Self {
        Manifest {
            format: RUN_FORMAT.into(),
            version: VERSION,
            began_in_format_1: false,
            harness: env!("CARGO_PKG_VERSION").into(),
            engine: ENGINE_VERSION,
            game,
            seed,
            shard,
            // The other games' rules change nothing, so they must not set two runs apart.
            rules: game.own_rules(all_rules),
        }
    }

    pub(super) fn from_json(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let damaged = "it is damaged; copy the folder again";
        let Header { version } = serde_json::from_str(json).context(damaged)?;
        ensure!(
            version <= VERSION,
            "it is in run format {version}, and this harness reads up to format {VERSION}; install a newer harness"
        );
        let manifest: Manifest = serde_json::from_str(json).context(damaged)?;
        manifest.rules.validate().context(damaged)?;
        Ok(manifest)
    }

    /// Whether the folder may hold results that do not say which run they are of.
    pub(super) fn allows_unbound_results(&self) -> bool {
        self.version < 2 || self.began_in_format_1
    }

    /// As this release writes it.
    pub(super) fn upgraded(&self) -> Self {
        let began_in_format_1 = self.allows_unbound_results();
        Manifest { version: VERSION, began_in_format_1, ..self.clone() }
    }

    /// That of the run which this shard is a part of.
    pub(super) fn of_whole(&self) -> Self {
        Manifest { version: VERSION, began_in_format_1: false, shard: None, ..self.clone() }
    }

    /// The first thing that differs, as "the seed 7, not 8". Shards are not compared.
    pub(super) fn difference(&self, wanted: &Manifest) -> Option<String> {
        Origin::of(self).difference(&Origin::of(wanted))
    }
}

/// Who plays how often, and who is left out. It heads each results file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// For each pairing; in a solo game, for each bot.
    pub matches: u32,
    /// For each bot of a sampled round robin, in which `matches` does not count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matches_each: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finals: Option<FinalsPlan>,
    /// In byte order of name.
    pub bots: Vec<BotId>,
    pub qualify: bool,
    pub grading: Grading,
    pub unqualified: Vec<Unqualified>,
    pub disqualified: Vec<BotId>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unqualified {
    #[serde(flatten)]
    pub bot: BotId,
    pub reason: String,
}

impl Roster {
    pub(super) fn schedule(&self, Manifest { game, seed, .. }: &Manifest) -> Result<Schedule> {
        match self.matches_each {
            Some(matches_each) => Schedule::sampled(seed, &self.bots, matches_each),
            None => Schedule::full(*game, self.bots.len(), self.matches),
        }
    }

    /// Whether they play or not.
    pub(crate) fn all_bots(&self) -> impl Iterator<Item = &BotId> {
        let unqualified = self.unqualified.iter().map(|unqualified| &unqualified.bot);
        self.bots.iter().chain(unqualified).chain(&self.disqualified)
    }

    /// One for each language of its scripts.
    pub(super) fn runtimes(&self) -> BTreeSet<&RuntimeId> {
        self.all_bots().flat_map(|bot| &bot.runtime).collect()
    }

    /// A line for each entry that is not in the standings, safe to print.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        let unqualified = self.unqualified.iter().map(|entry| {
            format!("Did not qualify: {}: {}", printable(&entry.bot.name), printable(&entry.reason))
        });
        let disqualified =
            self.disqualified.iter().map(|bot| format!("Disqualified: {}", printable(&bot.name)));
        unqualified.chain(disqualified).chain(self.skipped.iter().map(Skipped::line))
    }

    /// Whether a match of two bots has the same seed in both.
    pub(super) fn shares_seeds_with(&self, other: &Roster) -> bool {
        self.matches_each.is_some() == other.matches_each.is_some()
    }

    /// For each of these bots, where the same bytes, name and runtime stand in `other`.
    pub(super) fn positions_in(&self, other: &Roster) -> Vec<Option<usize>> {
        let positions: HashMap<&BotId, usize> = other.bots.iter().zip(0..).collect();
        self.bots.iter().map(|bot| positions.get(bot).copied()).collect()
    }

    /// Whether a roster from a file is one that this program could have written.
    pub(super) fn is_sound(&self, game: Game) -> bool {
        let is_digest =
            |text: &str| text.len() == 64 && text.bytes().all(|c| c.is_ascii_hexdigit());
        let runtimes = self.runtimes();
        let languages = BTreeSet::from_iter(runtimes.iter().map(|runtime| runtime.language));
        self.all_bots().all(|bot| is_digest(&bot.sha256))
            && runtimes.iter().all(|runtime| is_digest(&runtime.sha256))
            && languages.len() == runtimes.len()
            && self.bots.is_sorted_by(|a, b| a.name < b.name)
            && (game.is_solo() || self.matches.is_multiple_of(2))
            && self.matches_each.is_none_or(|each| check_matches(each).is_ok() && !game.is_solo())
            && self.finals.is_none_or(|plan| plan.is_sound() && !game.is_solo())
    }
}

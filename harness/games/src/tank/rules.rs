//! The tank game's settings, and the presets that give them their defaults.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{BEACON_MAX, CELLS};
use crate::rules::{FUEL, PERCENT, PYTHON_FUEL_FACTOR, RulesError, within};

const BEACON_TICKS: u32 = 300;
const BEACON_MIN: i32 = 1;
const MAX_BEACONS: u32 = 50;

/// Each rule that the first release lacked is left out of stored files while it has its classic
/// value. Stored results name the rules in that form, so they still agree with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "TankKeys")]
pub struct TankRules {
    pub max_ticks: u32,
    /// For each tick.
    pub fuel: u64,
    pub slow_percent: f64,
    pub glance_percent: f64,
    /// So many overruns in a row with no action taken are a fault. 0 is never.
    #[serde(skip_serializing_if = "is_default")]
    pub stuck_ticks: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub walls: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub beacons: u32,
    /// How long a beacon that was taken stays away.
    #[serde(skip_serializing_if = "is_classic_beacon_ticks")]
    pub beacon_ticks: u32,
    /// The least that a beacon is worth.
    #[serde(skip_serializing_if = "is_classic_beacon_min")]
    pub beacon_min: i32,
    /// What a hit scores. With 0 it kills instead.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_score: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub reload_ticks: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub start_guns: StartGuns,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_classic_beacon_ticks(ticks: &u32) -> bool {
    *ticks == BEACON_TICKS
}

fn is_classic_beacon_min(least: &i32) -> bool {
    *least == BEACON_MIN
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StartGuns {
    #[default]
    Right,
    Random,
}

/// Defaults for the other keys. No stored file names one: it holds the values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Classic,
    Beacons,
}

impl Preset {
    pub const ALL: [Preset; 2] = [Preset::Classic, Preset::Beacons];

    pub fn name(self) -> &'static str {
        match self {
            Preset::Classic => "classic",
            Preset::Beacons => "beacons",
        }
    }

    /// The least round number with which Python ports of the preset's example bots never overrun.
    pub fn python_fuel_factor(self) -> u32 {
        match self {
            Preset::Classic => PYTHON_FUEL_FACTOR,
            Preset::Beacons => 40,
        }
    }

    pub fn rules(self) -> TankRules {
        match self {
            Preset::Classic => TankRules::default(),
            Preset::Beacons => TankRules {
                max_ticks: 1_000,
                slow_percent: 0.0,
                glance_percent: 0.0,
                stuck_ticks: 50,
                walls: 16,
                beacons: 30,
                hit_score: 10,
                reload_ticks: 50,
                start_guns: StartGuns::Random,
                ..TankRules::default()
            },
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Default for TankRules {
    fn default() -> Self {
        TankRules {
            max_ticks: 2_000,
            fuel: 100_000,
            slow_percent: 10.0,
            glance_percent: 5.0,
            stuck_ticks: 0,
            walls: 0,
            beacons: 0,
            beacon_ticks: BEACON_TICKS,
            beacon_min: BEACON_MIN,
            hit_score: 0,
            reload_ticks: 0,
            start_guns: StartGuns::Right,
        }
    }
}

/// The keys as a file has them. Those that it leaves out come from the preset.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TankKeys {
    pub preset: Preset,
    pub max_ticks: Option<u32>,
    pub fuel: Option<u64>,
    pub slow_percent: Option<f64>,
    pub glance_percent: Option<f64>,
    pub stuck_ticks: Option<u32>,
    pub walls: Option<u32>,
    pub beacons: Option<u32>,
    pub beacon_ticks: Option<u32>,
    pub beacon_min: Option<i32>,
    pub hit_score: Option<u32>,
    pub reload_ticks: Option<u32>,
    pub start_guns: Option<StartGuns>,
}

impl From<TankKeys> for TankRules {
    fn from(keys: TankKeys) -> Self {
        let preset = keys.preset.rules();
        TankRules {
            max_ticks: keys.max_ticks.unwrap_or(preset.max_ticks),
            fuel: keys.fuel.unwrap_or(preset.fuel),
            slow_percent: keys.slow_percent.unwrap_or(preset.slow_percent),
            glance_percent: keys.glance_percent.unwrap_or(preset.glance_percent),
            stuck_ticks: keys.stuck_ticks.unwrap_or(preset.stuck_ticks),
            walls: keys.walls.unwrap_or(preset.walls),
            beacons: keys.beacons.unwrap_or(preset.beacons),
            beacon_ticks: keys.beacon_ticks.unwrap_or(preset.beacon_ticks),
            beacon_min: keys.beacon_min.unwrap_or(preset.beacon_min),
            hit_score: keys.hit_score.unwrap_or(preset.hit_score),
            reload_ticks: keys.reload_ticks.unwrap_or(preset.reload_ticks),
            start_guns: keys.start_guns.unwrap_or(preset.start_guns),
        }
    }
}

impl TankRules {
    pub const SUGGESTED_STUCK_TICKS: u32 = 50;

    pub fn has_map(&self) -> bool {
        self.walls > 0 || self.beacons > 0
    }

    /// Whether a match that runs its full length goes to the higher score.
    pub fn has_scores(&self) -> bool {
        self.beacons > 0 || self.hit_score > 0
    }

    #[inline]
    pub fn hits_kill(&self) -> bool {
        self.hit_score == 0
    }

    /// Whether all the settings of the beacons rules have their classic values.
    pub fn is_classic(&self) -> bool {
        let TankRules { max_ticks, fuel, slow_percent, glance_percent, stuck_ticks, .. } = *self;
        let classic = TankRules::default();
        *self == TankRules { max_ticks, fuel, slow_percent, glance_percent, stuck_ticks, ..classic }
    }

    pub(crate) fn validate(&self) -> Result<(), RulesError> {
        within("tank.max_ticks", self.max_ticks, 1..=1_000_000)?;
        within("tank.fuel", self.fuel, FUEL)?;
        within("tank.slow_percent", self.slow_percent, PERCENT)?;
        within("tank.glance_percent", self.glance_percent, PERCENT)?;
        within("tank.stuck_ticks", self.stuck_ticks, 0..=1_000_000)?;
        within("tank.walls", self.walls, 0..=30)?;
        let free_cells = CELLS as u32 - 2 - self.walls;
        within("tank.beacons", self.beacons, 0..=MAX_BEACONS.min(free_cells))?;
        within("tank.beacon_ticks", self.beacon_ticks, 50..=1_000)?;
        within("tank.beacon_min", self.beacon_min, -BEACON_MAX..=BEACON_MAX)?;
        within("tank.hit_score", self.hit_score, 0..=50)?;
        within("tank.reload_ticks", self.reload_ticks, 0..=200)
    }
}

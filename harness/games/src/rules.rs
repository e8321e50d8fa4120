//! The values that a contest can change and that a match depends on.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::snark::MAX_GRID_SIZE;
use crate::{Taken, TankRules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub memory_mib: u32,
    /// A Python bot gets so many times every fuel allowance. The default is left out of stored
    /// files, so it can never change.
    #[serde(skip_serializing_if = "is_default_factor")]
    pub python_fuel_factor: u32,
    /// The same for Java.
    #[serde(skip_serializing_if = "is_default_java_factor")]
    pub java_fuel_factor: u32,
    /// What a team may hand in. Empty is all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages: Vec<Taken>,
    pub tank: TankRules,
    pub snark: SnarkRules,
    pub atlas: AtlasRules,
}

pub(crate) const PYTHON_FUEL_FACTOR: u32 = 10;

/// With it, the Java port of `timekeeper` peaks at about four fifths of a tick.
const JAVA_FUEL_FACTOR: u32 = 25;

fn is_default_java_factor(factor: &u32) -> bool {
    *factor == JAVA_FUEL_FACTOR
}

fn is_default_factor(factor: &u32) -> bool {
    *factor == PYTHON_FUEL_FACTOR
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SnarkRules {
    pub grid_size: u32,
    pub shots: u32,
    /// For the whole hunt.
    pub fuel: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AtlasRules {
    pub max_places: u32,
    /// For each bot, for the whole match.
    pub fuel: u64,
    /// The names of an instructor's list; without one, the embedded dictionary is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::bounded::optional_list")]
    pub dictionary: Option<Vec<String>>,
}

impl Default for Rules {
    fn default() -> Self {
        Rules {
            memory_mib: 64,
            python_fuel_factor: PYTHON_FUEL_FACTOR,
            java_fuel_factor: JAVA_FUEL_FACTOR,
            languages: Vec::new(),
            tank: TankRules::default(),
            snark: SnarkRules::default(),
            atlas: AtlasRules::default(),
        }
    }
}

impl Default for SnarkRules {
    fn default() -> Self {
        SnarkRules { grid_size: 10, shots: 5, fuel: 10_000_000 }
    }
}

impl Default for AtlasRules {
    fn default() -> Self {
        AtlasRules { max_places: 200, fuel: 1_000_000_000, dictionary: None }
    }
}

/// A rule outside its bounds. `key` is its dotted path, such as `tank.max_ticks`.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{key} is {value}, but must be from {low} to {high}")]
pub struct RulesError {
    pub key: &'static str,
    pub value: String,
    pub low: String,
    pub high: String,
}

pub(crate) const FUEL: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub(crate) const PERCENT: RangeInclusive<f64> = 0.0..=100.0;

impl Rules {
    pub fn validate(&self) -> Result<(), RulesError> {
        within("memory_mib", self.memory_mib, 1..=2_048)?;
        within("python_fuel_factor", self.python_fuel_factor, 1..=1_000)?;
        within("java_fuel_factor", self.java_fuel_factor, 1..=1_000)?;
        self.tank.validate()?;
        within("snark.grid_size", self.snark.grid_size, 1..=MAX_GRID_SIZE)?;
        within("snark.shots", self.snark.shots, 1..=10_000)?;
        within("snark.fuel", self.snark.fuel, FUEL)?;
        within("atlas.max_places", self.atlas.max_places, 1..=10_000)?;
        within("atlas.fuel", self.atlas.fuel, FUEL)
    }
}

pub(crate) fn within<T: PartialOrd + ToString>(
    key: &'static str,
    value: T,
    bounds: RangeInclusive<T>,
) -> Result<(), RulesError> {
    if bounds.contains(&value) {
        return Ok(());
    }
    let (low, high) = (bounds.start().to_string(), bounds.end().to_string());
    Err(RulesError { key, value: value.to_string(), low, high })
}

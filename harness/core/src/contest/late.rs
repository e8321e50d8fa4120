//! The `[late]` table of a contest file: what late work costs.

use serde::{Deserialize, Serialize};

use super::hundredths;
use super::rubric::Points;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Late {
    /// Of the points that it earns.
    pub penalty_percent: Share,
    /// Taken off after that.
    pub penalty_points: Points,
    /// Whether it plays in the tournament.
    pub ranked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Share(pub f64);

impl Default for Late {
    fn default() -> Self {
        Late { penalty_percent: Share(0.0), penalty_points: Points(0.0), ranked: true }
    }
}

impl Late {
    /// What is taken off these points.
    pub(crate) fn penalty(self, points: f64) -> f64 {
        hundredths(points * self.penalty_percent.0 / 100.0 + self.penalty_points.0).min(points)
    }
}

impl TryFrom<f64> for Share {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        let is_clear = percent == 0.0 || (1.0..=100.0).contains(&percent);
        is_clear.then_some(Share(percent.abs())).ok_or_else(|| {
            format!("{percent} must be 0, or a percentage from 1 to 100, such as 10 for a tenth")
        })
    }
}

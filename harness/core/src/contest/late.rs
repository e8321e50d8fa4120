//! The `[late]` table of a contest file: what late work costs.

use serde::{Deserialize, Serialize};

use super::hundredths;
use super::rubric::Points;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Late {
    /// Of the points that it earns.
    pub penalty_percent: Share,
    /// The same, for each day that it is late, or part of a day.
    #[serde(skip_serializing_if = "Share::is_zero")]
    pub percent_per_day: Share,
    /// Taken off after those.
    pub penalty_points: Points,
    /// Whether it plays in the tournament.
    pub ranked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Share(pub f64);

impl Default for Late {
    fn default() -> Self {
        Late {
            penalty_percent: Share(0.0),
            percent_per_day: Share(0.0),
            penalty_points: Points(0.0),
            ranked: true,
        }
    }
}

impl Late {
    /// What is taken off these points.
    pub(crate) fn penalty(self, points: f64, days: u32) -> f64 {
        let percent = self.penalty_percent.0 + self.percent_per_day.0 * f64::from(days);
        hundredths(points * percent / 100.0 + self.penalty_points.0).min(points)
    }

    /// For students. `None` if late work costs nothing.
    pub fn in_words(self) -> Option<String> {
        let Late {
            penalty_percent: Share(once),
            percent_per_day: Share(daily),
            penalty_points: Points(points),
            ranked,
        } = self;
        let parts = [
            (once > 0.0).then(|| format!("{once}% of its points")),
            (daily > 0.0).then(|| format!("{daily}% of its points for each day or part of a day")),
            (points > 0.0).then(|| format!("{points} points")),
            (!ranked).then(|| "its place in the final".into()),
        ];
        let parts = Vec::from_iter(parts.into_iter().flatten());
        (!parts.is_empty()).then(|| format!("Late work loses {}.", parts.join(", and ")))
    }

    pub fn counts_days(self) -> bool {
        !self.percent_per_day.is_zero()
    }
}

impl Share {
    fn is_zero(&self) -> bool {
        self.0 == 0.0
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

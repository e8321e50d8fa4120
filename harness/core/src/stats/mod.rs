//! Ratings, intervals and the sequential tests.
//!
//! Everything here gives the same bits on every machine: sums run in a fixed order, and
//! logarithms come from `libm`, never from the platform.

mod bradley_terry;
mod ranking;
mod ratings;
mod sampled;
mod scale;
mod sequential;

pub use ranking::RankingTest;
pub use ratings::{Rating, SeedScores};
pub use sampled::{Estimate, Meeting, estimate_all};
pub use scale::ratings as ratings_of_estimates;
pub use sequential::{Finding, SequentialTest};

/// How many standard errors a 95% interval reaches to each side.
const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a proportion, within 0..=1. Without trials it is all of that.
/// A success may be a half, as a draw is; the interval is then somewhat too wide.
pub fn wilson_interval(successes: impl Into<f64>, trials: u32) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    wilson_bounds(successes.into(), trials.into(), Z_95)
}

fn wilson_bounds(hits: f64, n: f64, z: f64) -> (f64, f64) {
    let centre = (hits + z * z / 2.0) / (n + z * z);
    let reach = z * (hits * (n - hits) / n + z * z / 4.0).sqrt() / (n + z * z);
    let low = if hits == 0.0 { 0.0 } else { centre - reach };
    let high = if hits == n { 1.0 } else { centre + reach };
    (low, high)
}

/// [`Z_95`] for a standard error that is itself an estimate: Student's t.
pub fn t_95(degrees_of_freedom: usize) -> f64 {
    const FEW: [f64; 8] =
        [12.706_205, 4.302_653, 3.182_446, 2.776_445, 2.570_582, 2.446_912, 2.364_624, 2.306_004];
    if let Some(&t) = FEW.get(degrees_of_freedom.saturating_sub(1)) {
        return t;
    }
    // Fisher's expansion in powers of 1 / n.
    let (n, z2) = (degrees_of_freedom as f64, Z_95 * Z_95);
    let terms = [
        1.0,
        (z2 + 1.0) / 4.0,
        ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
        (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
        ((((79.0 * z2 + 776.0) * z2 + 1482.0) * z2 - 1920.0) * z2 - 945.0) / 92_160.0,
    ];
    Z_95 * terms.iter().rev().fold(0.0, |sum, term| sum / n + term)
}

/// To so many decimal places, for printing.
pub(crate) fn rounded(value: f64, places: u32) -> f64 {
    let scale = f64::from(10u32.pow(places));
    // Adding zero turns -0.0 into 0.0.
    (value * scale).round() / scale + 0.0
}

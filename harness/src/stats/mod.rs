//! Ratings, intervals and the sequential test.
//!
//! Everything here gives the same bits on every machine: sums run in a fixed order, and
//! logarithms come from `libm`, never from the platform.

/// How many standard errors a 95% interval reaches to each side.
const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a proportion, within 0..=1. Without trials it is all of that.
pub fn wilson_interval(successes: u32, trials: u32) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (hits, n, z2) = (f64::from(successes), f64::from(trials), Z_95 * Z_95);
    let centre = (hits + z2 / 2.0) / (n + z2);
    let reach = Z_95 * (hits * (n - hits) / n + z2 / 4.0).sqrt() / (n + z2);
    let low = if successes == 0 { 0.0 } else { centre - reach };
    let high = if successes == trials { 1.0 } else { centre + reach };
    (low, high)
}

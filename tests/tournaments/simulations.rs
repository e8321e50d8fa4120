//! Error rates, by seeded simulation. docs/reference/statistics.md has the command that prints them.

use tank_core::stats::{Finding, SeedScores, SequentialTest};
use tank_games::{Rng, Seed, Stream};

use super::statistics::pairs;

const RUNS: u32 = 1_000;
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

pub(super) fn draws() -> Rng {
    Seed::new("simulation").rng(Stream::Setup)
}

pub(super) fn uniform(draws: &mut Rng) -> f64 {
    draws.below(1 << 53) as f64 / (1u64 << 53) as f64
}

/// A round robin in which `a` beats `b` as often as their strengths say.
///
/// On a `shared` part of the seeds, each bot has one draw of luck for all its matches. Luck has
/// Gumbel's distribution, under which the luckier of two wins just as Bradley and Terry have it.
fn round_robin(strengths: &[f64], seeds: usize, shared: f64, draws: &mut Rng) -> SeedScores {
    let mut scores = SeedScores::new(strengths.len(), seeds);
    for seed in 0..seeds {
        let is_shared = uniform(draws) < shared;
        let mut form = |bot: usize| strengths[bot] - libm::log(-libm::log(uniform(draws)));
        let of_seed: Vec<f64> = (0..strengths.len()).map(&mut form).collect();
        for (a, b) in pairs(strengths.len()).flat_map(|pair| [pair, pair]) {
            let wins = if is_shared { of_seed[a] > of_seed[b] } else { form(a) > form(b) };
            scores.add(seed, a, b, f64::from(u8::from(wins)));
        }
    }
    scores
}

#[test]
fn intervals_cover_the_true_rating() {
    let six = [1.5, 0.7, 0.1, -0.1, -0.7, -1.5];
    let cases: [(&[f64], usize, f64); 7] = [
        (&six, 50, 0.0),
        (&six, 50, 1.0),
        (&six, 10, 0.5),
        (&[0.3, -0.3], 50, 0.5),
        (&[2.0, -2.0], 50, 0.5),
        (&six, 2, 0.5),
        (&six, 1, 1.0),
    ];
    for (strengths, seeds, shared) in cases {
        let (mut draws, mut covered) = (draws(), 0);
        for _ in 0..RUNS {
            let ratings = round_robin(strengths, seeds, shared, &mut draws).ratings();
            for (rating, strength) in ratings.iter().zip(strengths) {
                covered += u32::from(
                    (rating.low..rating.high).contains(&(1_500.0 + ELO_PER_STRENGTH * strength)),
                );
            }
        }
        let coverage = f64::from(covered) / f64::from(RUNS) / strengths.len() as f64;
        println!("{strengths:?}, {seeds} seeds, {shared} shared: covered {coverage:.3}");
        // With little to go on, an interval may be too wide, but never too narrow.
        let most = if seeds >= 10 && strengths[0] < 2.0 { 0.975 } else { 1.0 };
        assert!((0.935..=most).contains(&coverage));
    }
}

#[test]
fn equal_bots_are_seldom_told_apart_and_unequal_ones_mostly() {
    for (lead, bounds) in [(0.0, 0.025..0.065), (1.0, 0.9..1.0)] {
        let mut draws = draws();
        let mut is_apart =
            || round_robin(&[lead, 0.0, 0.5, -0.5], 50, 0.5, &mut draws).tells_apart(0, 1);
        let rate = (0..RUNS).filter(|_| is_apart()).count() as f64 / f64::from(RUNS);
        println!("a lead of {lead}: told apart {rate:.3}");
        assert!(bounds.contains(&rate));
    }
}

/// The shares of better, worse and no difference, and the mean number of matches.
fn findings(margin: f64, score: f64, shared: f64) -> ([f64; 3], u32) {
    let (mut draws, mut counts, mut matches) = (draws(), [0u32; 3], 0);
    for _ in 0..RUNS {
        let mut test = SequentialTest::new(margin);
        let finding = (0..20_000).find_map(|_| {
            let mut happens = |chance: f64| uniform(&mut draws) < chance;
            let first = happens(score);
            let second = if happens(shared) { first } else { happens(score) };
            matches += 2;
            test.add(f64::from(u8::from(first) + u8::from(second)) / 2.0)
        });
        counts[finding.unwrap_or(Finding::NoDifference) as usize] += 1;
    }
    let shares = counts.map(|count| f64::from(count) / f64::from(RUNS));
    let matches = matches / RUNS;
    println!("margin {margin}, score {score}, {shared} shared: {shares:?} after {matches} matches");
    (shares, matches)
}

fn check_error_rates(margin: f64) {
    for shared in [0.0, 1.0] {
        let ([better, worse, _], _) = findings(margin, 0.5, shared);
        assert!(better <= 0.025 && worse <= 0.025);
    }
    assert!(findings(margin, 0.1, 0.0).0[Finding::Worse as usize] >= 0.975);
    for (score, most_matches) in [(0.5 + margin, 10_000), (0.6, 400), (0.9, 40)] {
        let (shares, matches) = findings(margin, score, 0.0);
        assert!(shares[Finding::Better as usize] >= 0.975 && matches < most_matches);
    }
}

#[test]
fn compare_keeps_its_error_rates() {
    check_error_rates(0.08);
}

#[test]
#[ignore = "a narrow margin takes forty million draws"]
fn compare_keeps_its_error_rates_at_the_default_margin() {
    check_error_rates(0.02);
}

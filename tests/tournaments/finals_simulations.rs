//! The finals' error rates, by seeded simulation. docs/reference/statistics.md has the command that prints them.

use tank_core::stats::RankingTest;
use tank_games::Rng;

use super::simulations::{draws, uniform};

/// Shares of the runs, and the mean of the matches a pairing that the longest finalist played.
#[derive(Debug, Default)]
struct Rates {
    /// Some bot is ranked above one that is at least as good.
    wrong: f64,
    /// The first bot wins alone.
    sole_winner: f64,
    /// No two share a rank.
    settled: f64,
    matches: f64,
}

/// The share of 32 matches that are won, or with `shared` luck, all or none of them.
fn score(mean: f64, shared: f64, draws: &mut Rng) -> f64 {
    if uniform(draws) < shared {
        return f64::from(uniform(draws) < mean);
    }
    // Sixteen are fair coins, and eight pairs make up the mean.
    let (coins, pairs) = (draws.below(1 << 16).count_ones(), 8.0 * (2.0 * mean - 0.5));
    (f64::from(coins) + 2.0 * (pairs + uniform(draws)).floor()) / 32.0
}

fn rates(means: &[f64], shared: f64, max_matches: u32, runs: u32) -> Rates {
    let (mut draws, mut rates, share) = (draws(), Rates::default(), 1.0 / f64::from(runs));
    for _ in 0..runs {
        let (mut test, mut seeds) = (RankingTest::new(means.len(), max_matches / 2), 0);
        while let Some(round) = test.next_round() {
            seeds = round.seeds.end;
            test.add(&round, |bot| {
                round.seeds.clone().map(|_| score(means[bot], shared, &mut draws)).collect()
            });
        }
        let groups = test.groups();
        let is_wrong = (1..groups.len()).any(|cut| {
            let [above, below] = [&groups[..cut], &groups[cut..]].map(<[_]>::concat);
            above.iter().any(|&a| below.iter().any(|&b| means[a] <= means[b]))
        });
        rates.wrong += share * f64::from(is_wrong);
        rates.sole_winner += share * f64::from(groups[0] == [0]);
        rates.settled += share * f64::from(groups.len() == means.len());
        rates.matches += share * f64::from(2 * seeds);
    }
    println!("{means:?}, {shared} shared, at most {max_matches}: {rates:.3?}");
    rates
}

#[test]
fn equal_finalists_are_seldom_parted_and_unequal_ones_mostly() {
    for shared in [0.0, 1.0] {
        assert!(rates(&[0.6; 2], shared, 1_000, 400).wrong <= 0.05);
    }
    let apart = rates(&[0.7, 0.66, 0.62], 0.0, 4_000, 100);
    assert!(apart.wrong == 0.0 && apart.settled >= 0.95 && apart.matches < 2_000.0);
}

#[test]
fn a_settled_finalist_stops_and_those_that_play_alike_stay_level() {
    let (mut test, mut played) = (RankingTest::new(3, 10_000), [0; 3]);
    while let Some(round) = test.next_round() {
        test.add(&round, |bot| {
            played[bot] = round.seeds.end;
            vec![[0.3, 0.9, 0.3][bot]; round.seeds.len()]
        });
    }
    assert_eq!(test.groups(), [vec![1], vec![0, 2]]);
    assert!(played[1] == 50 && (500..700).contains(&played[0]), "{played:?}");
}

#[test]
#[ignore = "it takes some hundred million draws"]
fn the_finals_keep_their_error_rates_at_the_default_cap() {
    let ladder = |gap: f64| Vec::from_iter((0..5).map(|step| 0.7 - gap * f64::from(step)));
    for (means, shared, least_sole) in [
        (vec![0.7; 2], 0.0, 0.0),
        (vec![0.7; 2], 1.0, 0.0),
        (ladder(0.0), 0.1, 0.0),
        (ladder(0.002_5), 0.0, 0.0),
        (ladder(0.007_5), 0.0, 0.9),
        (ladder(0.007_5), 0.1, 0.0),
        (ladder(0.02), 0.1, 0.9),
    ] {
        // What a million matches come to against sixteen opponents.
        let rates = rates(&means, shared, 62_500, 1_000);
        assert!(rates.wrong <= 0.05 && rates.sole_winner >= least_sole);
    }
}

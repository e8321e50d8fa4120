//! The statistics against values from statsmodels and SciPy: see `fixtures/contest/reference.py`.

use serde::Deserialize;
use tank_core::stats::{SeedScores, t_95, wilson_interval};

#[derive(Deserialize)]
struct Reference {
    tournaments: Vec<Tournament>,
    t: Vec<(usize, f64)>,
    wilson: Vec<(u32, u32, f64, f64)>,
}

#[derive(Deserialize)]
struct Tournament {
    bots: usize,
    pairings: Vec<String>,
    ratings: Vec<[f64; 3]>,
    apart: Vec<bool>,
}

fn reference() -> Reference {
    serde_json::from_str(include_str!("../fixtures/contest/reference.json")).unwrap()
}

pub fn pairs(bots: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..bots).flat_map(move |a| (a + 1..bots).map(move |b| (a, b)))
}

#[test]
fn ratings_and_intervals_are_those_of_a_clustered_regression() {
    for Tournament { bots, pairings, ratings, apart } in reference().tournaments {
        let mut scores = SeedScores::new(bots, pairings[0].len() / 2);
        for ((a, b), results) in pairs(bots).zip(&pairings) {
            for (number, half_points) in results.bytes().enumerate() {
                scores.add(number / 2, a, b, f64::from(half_points - b'0') / 2.0);
            }
        }
        for (ours, theirs) in scores.ratings().iter().zip(ratings) {
            let mut values = [ours.elo, ours.low, ours.high].into_iter().zip(theirs);
            assert!(
                values.all(|(ours, theirs)| (ours - theirs).abs() < 0.001),
                "{ours:?} {theirs:?}"
            );
        }
        assert_eq!(Vec::from_iter(pairs(bots).map(|(a, b)| scores.tells_apart(a, b))), apart);
    }
}

#[test]
fn quantiles_and_wilsons_interval_are_the_textbook_ones() {
    let Reference { t, wilson, .. } = reference();
    for (degrees, t) in t {
        assert!((t_95(degrees) - t).abs() < 2e-5, "{degrees}");
    }
    for (successes, trials, low, high) in wilson {
        let ours = wilson_interval(successes, trials);
        assert!((ours.0 - low).abs() < 1e-12 && (ours.1 - high).abs() < 1e-12, "{ours:?}");
    }
}

#[test]
fn a_strict_pecking_order_has_finite_ratings_in_that_order() {
    for (bots, seeds) in [(2, 1), (2, 5_000), (150, 1), (60, 50)] {
        let mut scores = SeedScores::new(bots, seeds);
        for (a, b) in pairs(bots) {
            (0..2 * seeds).for_each(|number| scores.add(number / 2, a, b, 1.0));
        }
        let ratings = scores.ratings();
        assert!(ratings.is_sorted_by(|above, below| above.elo > below.elo));
        assert!(ratings.iter().all(|rating| rating.low < rating.elo
            && rating.elo < rating.high
            && (rating.high - rating.low).is_finite()));
    }
}

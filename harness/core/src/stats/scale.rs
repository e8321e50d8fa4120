//! Turns estimated scores into the ratings that a full round robin with those scores would give.

use super::bradley_terry::Fit;
use super::ratings::{Rating, elo};
use super::sampled::Estimate;

/// A larger field is stood for by so many bots, spread evenly over its order.
const MAX_FITTED: usize = 160;
const HALVINGS: usize = 22;
/// Ratings are looked for within so many times the odds of the best and the worst.
const FURTHEST_ODDS: f64 = 1e5;

/// By bot, for two or more.
pub fn ratings(estimates: &[Estimate]) -> Vec<Rating> {
    // One draw more for each keeps every rating finite.
    let matches = estimates.iter().map(Estimate::matches).fold(0.0, f64::max);
    let softened = |score: f64| (score * matches + 0.5) / (matches + 1.0);
    let mut scores = Vec::from_iter(estimates.iter().map(|own| softened(own.score)));
    scores.sort_by(f64::total_cmp);
    let (bots, fitted) = (scores.len(), scores.len().min(MAX_FITTED));
    let chosen = Vec::from_iter((0..fitted).map(|at| scores[(2 * at + 1) * bots / (2 * fitted)]));
    let odds = Vec::from_iter(strengths(&chosen).into_iter().map(libm::exp));
    let (least, most) =
        odds.iter().fold((1.0, 1.0), |(a, b): (f64, f64), &own| (a.min(own), b.max(own)));

    // The strength with which a bot would have this score against all but itself.
    let strength_for = |score: f64, own_place: Option<usize>| {
        let others = || (0..fitted).filter(|&at| Some(at) != own_place).map(|at| odds[at]);
        let wanted = score * others().count() as f64;
        let (mut low, mut high) = (least / FURTHEST_ODDS, most * FURTHEST_ODDS);
        for _ in 0..HALVINGS {
            let middle = (low * high).sqrt();
            let expected: f64 = others().map(|other| middle / (middle + other)).sum();
            *(if expected < wanted { &mut low } else { &mut high }) = middle;
        }
        libm::log(low * high) / 2.0
    };
    let rating = |own: &Estimate| {
        let (score, (low, high)) = (softened(own.score), own.interval());
        let place = (bots == fitted).then(|| chosen.partition_point(|&other| other < score));
        let centre = strength_for(score, place);
        let strength = place.map_or(centre, |place| libm::log(odds[place]));
        // Ratings are measured from the average, which moves with the bot.
        let reach = |bound: f64| (strength_for(bound, place) - centre) * (1.0 - 1.0 / bots as f64);
        let [low, high] =
            [low.min(score), high.max(score)].map(|bound| elo(strength + reach(bound)));
        Rating { elo: elo(strength), low, high }
    };
    estimates.iter().map(rating).collect()
}

/// Estimates need not be scores that any round robin can have: the best two cannot both win all.
/// So each is moved to the nearest that can be, from the worst upwards.
fn strengths(rising_scores: &[f64]) -> Vec<f64> {
    const MARGIN: f64 = 1e-3;
    let bots = rising_scores.len();
    let mean = rising_scores.iter().sum::<f64>() / bots as f64;
    let (mut points, mut given, mut wanted) = (Vec::new(), 0.0, 0.0);
    for (worse, score) in rising_scores.iter().enumerate() {
        wanted += (score - mean + 0.5) * (bots - 1) as f64;
        // The worst `k` share at least the points of their own pairings.
        let among = (worse * (worse + 1) / 2) as f64;
        let margin = MARGIN * ((worse + 1) * (bots - worse - 1)) as f64 / bots as f64;
        points.push(wanted.max(among + margin) - given);
        given += points[worse];
    }
    points.sort_by(f64::total_cmp);
    Fit::new(&points, 1.0).strengths
}

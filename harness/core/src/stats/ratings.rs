//! Ratings on the Elo scale, with intervals for which a seed is one sample.
//!
//! Every pairing plays the same seeds, each from both seats, so the matches of one seed are not
//! independent. Different seeds are.

use super::bradley_terry::Fit;
use super::{Z_95, t_95};

const AVERAGE_RATING: f64 = 1_500.0;
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;
/// Each bot is credited with this many draws, spread over its opponents, so that ratings are finite.
const VIRTUAL_DRAWS: f64 = 1.0;
/// Seeds that all agree show no spread, yet the next one might differ. So each bot's total is
/// taken to be uncertain by this many points more than the seeds show.
const UNSEEN_POINTS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The 95% interval.
    pub low: f64,
    pub high: f64,
}

pub(super) fn elo(strength: f64) -> f64 {
    AVERAGE_RATING + ELO_PER_STRENGTH * strength
}

/// The points that each bot of a round robin made on each seed: 1 for a win, a half for a draw.
pub struct SeedScores {
    bots: usize,
    /// A row for each seed.
    points: Vec<f64>,
}

impl SeedScores {
    /// For at least two bots and one seed.
    pub fn new(bots: usize, seeds: usize) -> Self {
        SeedScores { bots, points: vec![0.0; bots * seeds] }
    }

    /// One match, in which `a` made these points and `b` the rest. Each pairing has two a seed.
    pub fn add(&mut self, seed: usize, a: usize, b: usize, points_of_a: f64) {
        self.points[seed * self.bots + a] += points_of_a;
        self.points[seed * self.bots + b] += 1.0 - points_of_a;
    }

    fn seeds(&self) -> std::slice::ChunksExact<'_, f64> {
        self.points.chunks_exact(self.bots)
    }

    fn total(&self, bot: usize) -> f64 {
        self.seeds().map(|seed| seed[bot]).sum()
    }

    /// By bot.
    pub fn ratings(&self) -> Vec<Rating> {
        let (seeds, opponents) = (self.seeds().len(), (self.bots - 1) as f64);
        let totals: Vec<f64> = (0..self.bots).map(|bot| self.total(bot)).collect();
        let points: Vec<f64> = totals.iter().map(|total| total + VIRTUAL_DRAWS / 2.0).collect();
        let matches = (2 * seeds) as f64 + VIRTUAL_DRAWS / opponents;
        let fit = Fit::new(&points, matches);

        let reaches: Vec<f64> = if seeds == 1 {
            // One seed shows no spread, so assume the widest: that all its matches go one way.
            let widest = points.iter().map(|own| own * (matches * opponents - own));
            let variances = self.in_strength(&fit, widest);
            variances.into_iter().map(|variance| Z_95 * variance.sqrt()).collect()
        } else {
            let unseen = std::iter::repeat(UNSEEN_POINTS * UNSEEN_POINTS);
            let both = self.spread(&fit, &totals).into_iter().zip(self.in_strength(&fit, unseen));
            both.map(|(seen, unseen)| t_95(seeds - 1) * (seen + unseen).sqrt()).collect()
        };
        let rating = |(&strength, reach): (&f64, f64)| Rating {
            elo: elo(strength),
            low: elo(strength - reach),
            high: elo(strength + reach),
        };
        fit.strengths.iter().zip(reaches).map(rating).collect()
    }

    /// The variance of each strength, from how far each seed pulls it: a sandwich estimate.
    fn spread(&self, fit: &Fit, totals: &[f64]) -> Vec<f64> {
        let seeds = self.seeds().len() as f64;
        let mut variances = vec![0.0; self.bots];
        for seed in self.seeds() {
            let luck: Vec<f64> =
                seed.iter().zip(totals).map(|(own, total)| own - total / seeds).collect();
            for (variance, pull) in variances.iter_mut().zip(fit.response(&luck)) {
                *variance += pull * pull * seeds / (seeds - 1.0);
            }
        }
        variances
    }

    /// Roughly, the variances of the strengths that follow from these variances of the totals.
    /// Doubt about one bot reaches the others through the average that they are measured from.
    fn in_strength(&self, fit: &Fit, of_totals: impl Iterator<Item = f64>) -> Vec<f64> {
        let (bots, opponents) = (self.bots as f64, (self.bots - 1) as f64);
        let convert = |(information, variance): (&f64, f64)| {
            let per_point = opponents / bots / information;
            variance * per_point * per_point
        };
        let own: Vec<f64> = fit.information.iter().zip(of_totals).map(convert).collect();
        let all: f64 = own.iter().sum();
        own.iter().map(|own| own + (all - own) / (opponents * opponents)).collect()
    }

    /// Whether the two bots' scores differ at the 5% level, by a t-test paired on the seed.
    pub fn tells_apart(&self, a: usize, b: usize) -> bool {
        let seeds = self.seeds().len();
        if seeds == 1 {
            return false;
        }
        let (lead, n) = (self.total(a) - self.total(b), seeds as f64);
        let lucks = self.seeds().map(|seed| seed[a] - seed[b] - lead / n);
        let seen = lucks.map(|luck| luck * luck).sum::<f64>() * n / (n - 1.0);
        // A point that one of them takes from the other counts twice in the lead.
        let unseen = 4.0 * UNSEEN_POINTS * UNSEEN_POINTS;
        lead.abs() > t_95(seeds - 1) * (seen + unseen).sqrt()
    }
}

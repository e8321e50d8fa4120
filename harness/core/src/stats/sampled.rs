//! Estimates a bot's mean score against the whole field, from its matches against a sample of it.
//!
//! This is the regression estimator of survey sampling. The bot's results are fitted to how strong
//! its opponents are, and that line fills in those whom it has not met. No model of the game is
//! assumed, so a bot that beats the strong and loses to the weak is estimated fairly too.

use super::{t_95, wilson_bounds};

/// The slope starts from what is usual for a bot of that score, with the weight of so many opponents.
const USUAL_SLOPE_WEIGHT: f64 = 3.0;
/// Of the scores in a class.
const USUAL_VARIANCE: f64 = 0.06;
/// With fewer repeated seeds, their spread says too little about the luck in one.
const MIN_REPEATS: f64 = 12.0;
/// With fewer opponents, so does theirs.
const MIN_OPPONENTS: usize = 4;
/// The most that a score on one seed can vary.
const WIDEST_VARIANCE: f64 = 0.25;
/// Results that all agree show no spread, yet the next one might differ.
const UNSEEN_POINTS: f64 = 0.75;

/// A bot's results against one opponent. Its score on a seed is the mean of both seats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meeting {
    seeds: f64,
    sum: f64,
    squares: f64,
}

impl Meeting {
    pub fn add_seed(&mut self, score: f64) {
        self.seeds += 1.0;
        self.sum += score;
        self.squares += score * score;
    }

    /// From the opponent's side.
    pub fn reversed(self) -> Self {
        let Meeting { seeds, sum, squares } = self;
        Meeting { seeds, sum: seeds - sum, squares: seeds - 2.0 * sum + squares }
    }

    pub fn score(self) -> f64 {
        self.sum / self.seeds
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub score: f64,
    variance: f64,
    degrees_of_freedom: usize,
    opponents: usize,
    seeds: f64,
}

/// By bot. Each comes with its opponents, in order.
pub fn estimate_all(meetings: &[Vec<(usize, Meeting)>]) -> Vec<Estimate> {
    let total = |own: &Vec<(usize, Meeting)>| own.iter().map(|(_, met)| met.score()).sum::<f64>();
    let totals = Vec::from_iter(meetings.iter().map(total));
    let mean = |bot: usize| totals[bot] / meetings[bot].len() as f64;
    let all: f64 = (0..meetings.len()).map(mean).sum();
    let of_bot = |(bot, own): (usize, &Vec<(usize, Meeting)>)| {
        // Without their own pairing, since a win would otherwise make the loser look weak.
        let strength = |other: usize, met: Meeting| match meetings[other].len() {
            1 => 0.5,
            count => (totals[other] - (1.0 - met.score())) / (count - 1) as f64,
        };
        let of_met: f64 = own.iter().map(|&(other, _)| mean(other)).sum();
        let rated = Vec::from_iter(own.iter().map(|&(other, met)| (strength(other, met), met)));
        Estimate::new(rated, meetings.len() - 1 - own.len(), all - mean(bot) - of_met)
    };
    meetings.iter().enumerate().map(of_bot).collect()
}

impl Estimate {
    /// Each meeting comes with the opponent's own score. Those of the `unmet` bots add up to `of_unmet`.
    pub fn new(mut met: Vec<(f64, Meeting)>, unmet: usize, of_unmet: f64) -> Self {
        let (opponents, count) = (met.len(), met.len() as f64);
        let seeds = met.iter().map(|(_, met)| met.seeds).sum::<f64>().max(1.0);
        if opponents == 0 {
            let variance = WIDEST_VARIANCE;
            return Estimate { score: 0.5, variance, degrees_of_freedom: 1, opponents, seeds };
        }
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sum = |part: &dyn Fn(f64, Meeting) -> f64| -> f64 {
            met.iter().map(|&(strength, met)| part(strength, met)).sum()
        };
        let (mean_x, mean_y) = (sum(&|x, _| x) / count, sum(&|_, met| met.score()) / count);
        let usual = USUAL_SLOPE_WEIGHT * USUAL_VARIANCE;
        let slope = (sum(&|x, met| (x - mean_x) * (met.score() - mean_y))
            - usual * 4.0 * mean_y * (1.0 - mean_y))
            / (sum(&|x, _| (x - mean_x) * (x - mean_x)) + usual);
        let field = count + unmet as f64;
        let score = mean_y + slope * (of_unmet - unmet as f64 * mean_x) / field;

        let miss = |x: f64, met: Meeting| met.score() - mean_y - slope * (x - mean_x);
        let between = match opponents {
            ..MIN_OPPONENTS => WIDEST_VARIANCE,
            _ => sum(&|x, met| miss(x, met) * miss(x, met)) / (count - 2.0),
        };
        let (within, freedom) = luck_of_a_pairing(&met);
        let share_met = count / field;
        let unseen = UNSEEN_POINTS / (2.0 * seeds);
        Estimate {
            score: score.clamp(0.0, 1.0),
            variance: ((1.0 - share_met) * between + share_met * within) / count + unseen * unseen,
            degrees_of_freedom: freedom,
            opponents,
            seeds,
        }
    }

    pub(super) fn matches(&self) -> f64 {
        2.0 * self.seeds
    }

    /// The 95% interval. Near 0 and 1 it leans inwards, as Wilson's does.
    pub fn interval(&self) -> (f64, f64) {
        let inside = self.score.clamp(0.25 / self.seeds, 1.0 - 0.25 / self.seeds);
        let trials = inside * (1.0 - inside) / self.variance;
        wilson_bounds(self.score * trials, trials, t_95(self.degrees_of_freedom))
    }

    /// Whether the two scores differ at the 5% level.
    pub fn differs_from(&self, other: &Estimate) -> bool {
        // A point that one of them takes from the other counts twice in the lead.
        let shared = |own: &Estimate| own.variance / own.opponents.max(1) as f64;
        let variance = self.variance + other.variance + shared(self) + shared(other);
        let freedom = self.degrees_of_freedom.min(other.degrees_of_freedom);
        (self.score - other.score).abs() > t_95(freedom) * variance.sqrt()
    }
}

/// The mean variance that seeds give to the score of a pairing, and its degrees of freedom. The
/// meetings are in order of strength.
fn luck_of_a_pairing(met: &[(f64, Meeting)]) -> (f64, usize) {
    let count = met.len() as f64;
    let repeats: f64 = met.iter().map(|(_, met)| met.seeds - 1.0).sum();
    let of_one_seed = met.iter().map(|(_, met)| 1.0 / met.seeds).sum::<f64>() / count;
    if repeats >= MIN_REPEATS.max(count / 4.0) {
        let spread = |met: &Meeting| (met.squares - met.sum * met.score()).max(0.0);
        let pooled = met.iter().map(|(_, met)| spread(met)).sum::<f64>() / repeats;
        return (pooled * of_one_seed, repeats as usize);
    }
    if met.len() < MIN_OPPONENTS {
        return (WIDEST_VARIANCE * of_one_seed, usize::MAX);
    }
    // Opponents of nearly one strength stand in for repeats. Their styles differ too, so this errs high.
    let steps = met.array_windows().map(|[(_, a), (_, b)]| a.score() - b.score());
    (steps.map(|step| step * step).sum::<f64>() / (2.0 * (count - 1.0)), met.len() - 2)
}

//! The Bradley-Terry model of a round robin, in which every pairing has the same number of matches.
//!
//! Strengths are natural logarithms of odds, and average zero. No matrix is ever inverted: each step
//! is one pass over the pairings, and the steps are bounded, so time grows with the pairings alone.

const MAX_NEWTON_STEPS: usize = 50;
const MAX_HALVINGS: usize = 20;
const MAX_SOLVER_STEPS: usize = 100;
/// In strength; a tenth of an Elo point is 0.0006.
const SETTLED: f64 = 1e-9;
/// The share of its squared error that a solve may leave.
const SOLVED: f64 = 1e-16;

pub(crate) struct Fit {
    pub strengths: Vec<f64>,
    /// For each bot, the points that it has and the model does not expect.
    surplus: Vec<f64>,
    /// For each pairing, how fast its expected points grow with the gap in strength.
    slopes: Vec<f64>,
    /// For each bot, the sum of its pairings' slopes.
    pub information: Vec<f64>,
}

impl Fit {
    /// The strengths under which each bot expects just the points that it has.
    /// No bot may have all of its points, or none.
    pub(crate) fn new(points: &[f64], matches_a_pairing: f64) -> Self {
        let possible = matches_a_pairing * (points.len() - 1) as f64;
        let guess = points.iter().map(|own| libm::log(own / (possible - own)) / 2.0).collect();
        let mut fit = Fit::at(guess, points, matches_a_pairing);
        for _ in 0..MAX_NEWTON_STEPS {
            let step = fit.response(&fit.surplus);
            if step.iter().all(|change| change.abs() < SETTLED) {
                break;
            }
            let shares = std::iter::successors(Some(1.0), |share| Some(share / 2.0));
            let mut trials = shares.take(MAX_HALVINGS).map(|share| {
                let moved = fit.strengths.iter().zip(&step).map(|(old, step)| old + share * step);
                Fit::at(moved.collect(), points, matches_a_pairing)
            });
            match trials.find(|trial| trial.error() < fit.error()) {
                Some(better) => fit = better,
                None => break,
            }
        }
        fit
    }

    fn at(mut strengths: Vec<f64>, points: &[f64], matches_a_pairing: f64) -> Self {
        centre(&mut strengths);
        let odds: Vec<f64> = strengths.iter().map(|&strength| libm::exp(strength)).collect();
        let bots = odds.len();
        let (mut surplus, mut information) = (points.to_vec(), vec![0.0; bots]);
        let mut slopes = Vec::with_capacity(bots * (bots - 1) / 2);
        for a in 0..bots {
            for b in a + 1..bots {
                let both = odds[a] + odds[b];
                let (a_wins, b_wins) = (odds[a] / both, odds[b] / both);
                surplus[a] -= matches_a_pairing * a_wins;
                surplus[b] -= matches_a_pairing * b_wins;
                let slope = matches_a_pairing * a_wins * b_wins;
                information[a] += slope;
                information[b] += slope;
                slopes.push(slope);
            }
        }
        Fit { strengths, surplus, slopes, information }
    }

    fn error(&self) -> f64 {
        dot(&self.surplus, &self.surplus)
    }

    /// How the strengths move, to first order, when the bots' points change by so much.
    /// This is the method of conjugate gradients, scaled by each bot's information.
    pub(crate) fn response(&self, extra_points: &[f64]) -> Vec<f64> {
        let scaled = |points: &[f64]| -> Vec<f64> {
            points.iter().zip(&self.information).map(|(own, weight)| own / weight).collect()
        };
        let mut left = extra_points.to_vec();
        centre(&mut left);
        let mut answer = vec![0.0; left.len()];
        let mut direction = scaled(&left);
        let mut error = dot(&left, &direction);
        let enough = error * SOLVED;
        for _ in 0..MAX_SOLVER_STEPS {
            let gained = self.points_for(&direction);
            let curvature = dot(&direction, &gained);
            if error <= enough || curvature <= 0.0 {
                break;
            }
            let length = error / curvature;
            for bot in 0..left.len() {
                answer[bot] += length * direction[bot];
                left[bot] -= length * gained[bot];
            }
            let downhill = scaled(&left);
            let before = std::mem::replace(&mut error, dot(&left, &downhill));
            for (direction, downhill) in direction.iter_mut().zip(downhill) {
                *direction = downhill + error / before * *direction;
            }
        }
        centre(&mut answer);
        answer
    }

    /// The inverse of [`Fit::response`].
    fn points_for(&self, change: &[f64]) -> Vec<f64> {
        let mut points = vec![0.0; change.len()];
        let mut slopes = self.slopes.iter();
        for a in 0..change.len() {
            for (b, slope) in (a + 1..change.len()).zip(&mut slopes) {
                let moved = slope * (change[a] - change[b]);
                points[a] += moved;
                points[b] -= moved;
            }
        }
        points
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

fn centre(values: &mut [f64]) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
}

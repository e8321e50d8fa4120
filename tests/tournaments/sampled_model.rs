//! Holds sampled round robins to the scores of the full one. The benchmark shares this file.

use tank_core::stats::{Meeting, RankingTest, estimate_all};
use tank_core::tournament::sample::{self, Lot};
use tank_games::{Rng, Seed, Stream};

pub const FINALISTS: usize = 5;

/// What one round robin says of a bot: its score, and the ends of its interval.
pub type Row = [f64; 3];

/// Over several round robins of one class.
#[derive(Debug, Default)]
pub struct Quality {
    runs: u32,
    correlations: f64,
    covered: f64,
    /// The runs in which the best bot won alone.
    pub same_winner: u32,
    /// Those in which it won alone, or shared the first rank.
    pub among_winners: u32,
}

/// The numbers of the bots, best first.
pub fn order(scores: &[f64]) -> Vec<usize> {
    let mut bots = Vec::from_iter(0..scores.len());
    bots.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    bots
}

/// Spearman's.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let mut gaps = vec![0.0; a.len()];
    for (rank, (a, b)) in order(a).into_iter().zip(order(b)).enumerate() {
        gaps[a] += rank as f64;
        gaps[b] -= rank as f64;
    }
    let count = a.len() as f64;
    1.0 - 6.0 * gaps.iter().map(|gap| gap * gap).sum::<f64>() / (count * (count * count - 1.0))
}

impl Quality {
    pub fn add(&mut self, truth: &[f64], rows: &[Row], winners: &[usize]) {
        let is_covered = |(score, [_, low, high]): &(&f64, &Row)| (low..=high).contains(score);
        self.runs += 1;
        self.correlations +=
            rank_correlation(truth, &Vec::from_iter(rows.iter().map(|row| row[0])));
        self.covered +=
            truth.iter().zip(rows).filter(is_covered).count() as f64 / truth.len() as f64;
        self.same_winner += u32::from(winners == &order(truth)[..1]);
        self.among_winners += u32::from(winners.contains(&order(truth)[0]));
    }

    pub fn correlation(&self) -> f64 {
        self.correlations / f64::from(self.runs)
    }

    pub fn coverage(&self) -> f64 {
        self.covered / f64::from(self.runs)
    }
}

/// `play` gives the first bot's score against the second on a new seed, from both seats.
pub fn simulate(
    truth: &[f64],
    matches_each: u32,
    runs: u32,
    play: impl Fn(usize, usize, &mut Rng) -> f64,
) -> Quality {
    let (bots, mut quality) = (truth.len(), Quality::default());
    for seed in (0..runs).map(|run| Seed::new(format!("sample-{run}"))) {
        let (mut luck, mut met) = (seed.rng(Stream::Setup), vec![Vec::new(); bots]);
        let lots = Vec::from_iter((0..bots).map(|bot| Lot::of(&seed, &bot.to_string())));
        for (a, b, matches) in sample::pairings(&lots, matches_each) {
            let (a, b, mut meeting) = (a as usize, b as usize, Meeting::default());
            (0..matches / 2).for_each(|_| meeting.add_seed(play(a, b, &mut luck)));
            met[a].push((b, meeting));
            met[b].push((a, meeting.reversed()));
        }
        let estimates = estimate_all(&met);
        let rows = Vec::from_iter(
            estimates.iter().map(|own| [own.score, own.interval().0, own.interval().1]),
        );

        let finalists = order(&Vec::from_iter(rows.iter().map(|row| row[0])));
        let mut test = RankingTest::new(FINALISTS, 10 * matches_each / 2).with_steps(0b111);
        while let Some(round) = test.next_round() {
            let opponents =
                Vec::from_iter(round.seeds.clone().map(|_| luck.below(bots as u64) as usize));
            test.add(&round, |at| {
                let own = finalists[at];
                let score =
                    |&other: &usize| if other == own { 0.5 } else { play(own, other, &mut luck) };
                opponents.iter().map(score).collect()
            });
        }
        quality.add(
            truth,
            &rows,
            &Vec::from_iter(test.groups()[0].iter().map(|&at| finalists[at])),
        );
    }
    quality
}

//! Weighs what two bots have in common by how few others have it too.

use std::collections::BTreeMap;

/// What more bots than this share is no evidence, which also keeps the work linear in the class.
const MAX_SHARERS: usize = 16;

/// One bot, or several that cannot be told apart.
pub(super) struct Holder {
    /// Without repeats.
    pub features: Vec<u64>,
    /// How many bots it counts as.
    pub bots: usize,
    /// Whether the whole class could read it.
    pub is_public: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Overlap {
    /// A feature adds 1 if only the two have it, a half if a third has, a third if a fourth has.
    pub weight: f64,
    /// The features that only the two have.
    pub exclusive: usize,
}

pub(super) struct Rarity<'a> {
    holders: &'a [Holder],
    /// Each feature with each of its holders, in rising order.
    index: Vec<(u64, usize)>,
}

impl<'a> Rarity<'a> {
    pub(super) fn new(holders: &'a [Holder]) -> Self {
        let mut index = Vec::new();
        for (at, holder) in holders.iter().enumerate() {
            index.extend(holder.features.iter().map(|&feature| (feature, at)));
        }
        index.sort_unstable();
        Rarity { holders, index }
    }

    fn holders_of(&self, feature: u64) -> impl Iterator<Item = usize> + Clone {
        let start = self.index.partition_point(|&(held, _)| held < feature);
        self.index[start..].iter().take_while(move |(held, _)| *held == feature).map(|&(_, at)| at)
    }

    /// With each later holder. What is public counts only towards the one public holder that has it.
    pub(super) fn overlaps_of(&self, first: usize) -> BTreeMap<usize, Overlap> {
        let mut overlaps = BTreeMap::<usize, Overlap>::new();
        let is_public = |at: usize| usize::from(self.holders[at].is_public);
        for &feature in &self.holders[first].features {
            let sharers = self.holders_of(feature).take(MAX_SHARERS + 1);
            let bots: usize = sharers.clone().map(|at| self.holders[at].bots).sum();
            if bots > MAX_SHARERS {
                continue;
            }
            let public: usize = sharers.clone().map(is_public).sum();
            for second in sharers.filter(|&at| at > first) {
                if public == is_public(first) + is_public(second) {
                    let overlap = overlaps.entry(second).or_default();
                    overlap.weight += 1.0 / (bots - 1) as f64;
                    overlap.exclusive += usize::from(bots == 2);
                }
            }
        }
        overlaps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlaps(holders: &[(&[u64], usize, bool)]) -> Vec<(usize, f64, usize)> {
        let holder = |&(features, bots, is_public): &(&[u64], _, _)| Holder {
            features: features.into(),
            bots,
            is_public,
        };
        let holders = Vec::from_iter(holders.iter().map(holder));
        let overlaps = Rarity::new(&holders).overlaps_of(0).into_iter();
        overlaps.map(|(with, overlap)| (with, overlap.weight, overlap.exclusive)).collect()
    }

    #[test]
    fn an_agreement_is_worth_less_for_each_who_shares_it() {
        let class =
            |bots| overlaps(&[(&[1, 2], 1, false), (&[1, 2], 1, false), (&[2], bots, false)]);
        assert_eq!(class(1), [(1, 1.5, 1), (2, 0.5, 0)]);
        assert_eq!(class(7), [(1, 1.125, 1), (2, 0.125, 0)]);
        assert_eq!(class(MAX_SHARERS), [(1, 1.0, 1)]);
    }

    #[test]
    fn what_an_example_does_is_no_evidence_between_students() {
        let class =
            [(&[1, 2][..], 1, false), (&[1, 2], 1, false), (&[1, 2], 1, true), (&[2], 1, true)];
        assert_eq!(overlaps(&class), [(2, 0.5, 0)]);
    }
}

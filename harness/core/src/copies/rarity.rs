//! Weighs what two bots have in common by how few others have it too.

use std::collections::BTreeMap;

/// What more bots than this share is no evidence, which also keeps the work linear in the class.
const MAX_SHARERS: usize = 16;

/// One bot, or several that cannot be told apart.
pub(super) struct Holder {
    /// Without repeats.
    pub features: Vec<u64>,
    /// How many bots it counts as.
    pub heads: usize,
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
        let held =
            |(at, holder): (usize, &'a Holder)| holder.features.iter().map(move |&it| (it, at));
        let mut index = Vec::from_iter(holders.iter().enumerate().flat_map(held));
        index.sort_unstable();
        Rarity { holders, index }
    }

    fn holders_of(&self, feature: u64) -> impl Iterator<Item = usize> + Clone {
        let start = self.index.partition_point(|it| it.0 < feature);
        self.index[start..].iter().take_while(move |it| it.0 == feature).map(|it| it.1)
    }

    /// With each later holder. What is public counts only towards the one public holder that has it.
    pub(super) fn overlaps_of(&self, first: usize) -> BTreeMap<usize, Overlap> {
        let mut overlaps = BTreeMap::<usize, Overlap>::new();
        let is_public = |at: usize| usize::from(self.holders[at].is_public);
        for &feature in &self.holders[first].features {
            let sharers = self.holders_of(feature).take(MAX_SHARERS + 1);
            let heads: usize = sharers.clone().map(|at| self.holders[at].heads).sum();
            if heads > MAX_SHARERS {
                continue;
            }
            let public: usize = sharers.clone().map(is_public).sum();
            for second in sharers.filter(|&at| at > first) {
                if public == is_public(first) + is_public(second) {
                    let overlap = overlaps.entry(second).or_default();
                    overlap.weight += 1.0 / (heads - 1) as f64;
                    overlap.exclusive += usize::from(heads == 2);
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
        let holder = |&(features, heads, is_public): &(&[u64], _, _)| Holder {
            features: features.into(),
            heads,
            is_public,
        };
        let holders = Vec::from_iter(holders.iter().map(holder));
        let overlaps = Rarity::new(&holders).overlaps_of(0).into_iter();
        overlaps.map(|(with, it)| (with, it.weight, it.exclusive)).collect()
    }

    #[test]
    fn an_agreement_is_worth_less_for_each_who_shares_it() {
        let class =
            |heads| overlaps(&[(&[1, 2], 1, false), (&[1, 2], 1, false), (&[2], heads, false)]);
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

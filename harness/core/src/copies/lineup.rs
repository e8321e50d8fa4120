//! All the bots of one comparison, and their groups.

use std::collections::HashMap;
use std::hash::Hash;

use super::rarity::Holder;
use super::sample::{Known, Sample};

/// So many bots that cannot be told apart count as one, so that copies do not hide a further,
/// changed one. More are taken for the obvious solution, and each counts.
const MAX_GROUP_AS_ONE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub sample: &'a Sample,
    pub is_in_class: bool,
    pub known: Option<&'a Known>,
}

pub(super) struct Lineup<'a> {
    /// The class, then the earlier bots, then the known ones.
    pub members: Vec<Member<'a>>,
    pub known: &'a [Known],
}

/// In the lineup's order, and never empty.
pub(super) struct Group<'a>(pub Vec<Member<'a>>);

impl<'a> Member<'a> {
    pub(super) fn of_known(known: &'a Known) -> Self {
        Member { sample: &known.sample, is_in_class: false, known: Some(known) }
    }
}

impl<'a> Lineup<'a> {
    pub(super) fn new(class: &[&'a Sample], earlier: &[&'a Sample], known: &'a [Known]) -> Self {
        let member = |sample, is_in_class| Member { sample, is_in_class, known: None };
        let mut members = Vec::from_iter(class.iter().map(|&sample| member(sample, true)));
        members.extend(earlier.iter().map(|&sample| member(sample, false)));
        members.extend(known.iter().map(Member::of_known));
        Lineup { members, known }
    }

    /// In the order of their first members. A bot without a key is in none.
    pub(super) fn groups<K: Hash + Eq>(
        &self,
        key: impl Fn(&'a Sample) -> Option<K>,
    ) -> Vec<Group<'a>> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for &member in &self.members {
            let Some(key) = key(member.sample) else { continue };
            let place = *places.entry(key).or_insert(groups.len());
            groups.resize_with(places.len(), || Group(Vec::new()));
            groups[place].0.push(member);
        }
        groups
    }
}

impl<'a> Group<'a> {
    pub(super) fn sample(&self) -> &'a Sample {
        self.0[0].sample
    }

    pub(super) fn known(&self) -> Option<&'a Known> {
        self.0.iter().find_map(|member| member.known)
    }

    pub(super) fn is_crowd(&self) -> bool {
        self.0.len() > MAX_GROUP_AS_ONE
    }

    /// Those who answer for it in a pair: a known bot alone, since its copies have their own finding.
    pub(super) fn side(&self) -> &[Member<'a>] {
        match self.0.iter().position(|member| member.known.is_some()) {
            Some(at) => &self.0[at..=at],
            None => &self.0,
        }
    }

    pub(super) fn holding(&self, features: Vec<u64>) -> Holder {
        let is_public = self.known().is_some();
        let bots = if self.is_crowd() && !is_public { self.0.len() } else { 1 };
        Holder { features, bots, is_public }
    }
}

//! What counts as a finding, and the words for what each rests on.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use tank_arena::Answer;

use super::lineup::{Group, Lineup, Member};
use super::rarity::{Holder, Overlap, Rarity};
use super::sample::Sample;
use crate::stats::rounded;
use crate::text::grouped;

/// Of the probes' answers, weighed by rarity. docs/instructors/copies.md says how these were set.
const MIN_PLAY_SCORE: f64 = 0.07;
/// Of the shorter script's own passages, weighed by rarity.
const MIN_SCRIPT_SCORE: f64 = 0.3;
/// Fewer come about by chance.
const MIN_PASSAGES: usize = 10;
const SAME_TOKENS: &str = "the same tokens, apart from names, numbers, texts, comments and layout";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    SameFile,
    Example,
    SamePlay,
    SameScript,
    SimilarPlay,
    SimilarScript,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Those of the class.
    pub names: Vec<String>,
    pub reason: String,
    pub kind: Kind,
    /// The earlier bots and examples that they are like.
    pub others: Vec<String>,
    pub evidence: String,
    /// For a pair: from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The two bots to look at first.
    pub side_by_side: [String; 2],
}

impl Finding {
    /// `None` if it concerns nobody in the class.
    fn between(
        sides: [&[Member<'_>]; 2],
        kind: Kind,
        reason: &str,
        evidence: String,
    ) -> Option<Self> {
        let name = |member: &Member<'_>| member.sample.name.clone();
        let (class, others): (Vec<_>, Vec<_>) =
            sides.concat().into_iter().partition(|member| member.is_in_class);
        let finding = Finding {
            names: class.iter().map(name).collect(),
            reason: reason.into(),
            kind,
            others: others.iter().map(name).collect(),
            evidence,
            score: None,
            side_by_side: [sides[0].first()?, sides[1].first()?].map(name),
        };
        (!class.is_empty()).then_some(finding)
    }
}

pub(super) fn of(lineup: &Lineup<'_>) -> Vec<Finding> {
    let plays = lineup.groups(|sample| sample.has_played().then_some(&sample.answers));
    let scripts = lineup.groups(Sample::script_hash);
    let passages = own_passages(lineup, &scripts);
    let same_script = |(group, own): (&Group<'_>, &Holder)| {
        of_group(group, Kind::SameScript, "the same script", SAME_TOKENS.into())
            .filter(|_| own.features.len() >= MIN_PASSAGES)
    };
    let same_play = |group: &Group<'_>| {
        of_group(group, Kind::SamePlay, "identical play", same_answers(group.sample()))
    };
    [
        same_files(lineup),
        of_known(lineup),
        plays.iter().filter_map(same_play).collect(),
        scripts.iter().zip(&passages).filter_map(same_script).collect(),
        similar_play(&plays),
        similar_scripts(&scripts, &passages),
    ]
    .concat()
}

fn same_files(lineup: &Lineup<'_>) -> Vec<Finding> {
    let finding = |Group(mut members): Group<'_>| {
        let hash = &members[0].sample.hashes[0];
        // That last term's students had the starter too is no news.
        if lineup.known.iter().any(|known| known.sample.hashes.contains(hash)) {
            members.retain(|member| member.is_in_class);
        }
        let (first, rest) = members.split_at_checked(1)?;
        Finding::between([first, rest], Kind::SameFile, "identical files", "the same bytes".into())
    };
    lineup.groups(|sample| sample.hashes.first()).into_iter().filter_map(finding).collect()
}

pub(super) fn of_known(lineup: &Lineup<'_>) -> Vec<Finding> {
    let find_known = |is_like: &dyn Fn(&Sample) -> bool| {
        lineup.known.iter().find(|known| is_like(&known.sample))
    };
    let mut by_reason = BTreeMap::new();
    for member @ Member { sample, .. } in lineup.members.iter().filter(|member| member.is_in_class)
    {
        let script = sample.script_hash();
        let same_file = find_known(&|known| known.hashes.contains(&sample.hashes[0]));
        let same_play = find_known(&|known| known.answers == sample.answers);
        let same_script = find_known(&|known| script.is_some() && known.script_hash() == script);
        let (like, words, evidence) = match (same_file, same_play, same_script) {
            (Some(like), ..) => (like, "the unchanged", "the same bytes".into()),
            (_, Some(like), _) if sample.has_played() => {
                (like, "plays exactly like the", same_answers(sample))
            }
            (.., Some(like)) => (like, "the same script as the", SAME_TOKENS.into()),
            _ => continue,
        };
        let reason = format!("{words} {}", like.title);
        by_reason.entry(reason).or_insert((like, evidence, Vec::new())).2.push(*member);
    }
    let finding = |(reason, (like, evidence, members)): (String, (_, _, Vec<_>))| {
        Finding::between([&members, &[Member::of_known(like)]], Kind::Example, &reason, evidence)
    };
    by_reason.into_iter().filter_map(finding).collect()
}

fn same_answers(sample: &Sample) -> String {
    format!("the same in all {} probe answers", number(sample.answers.iter().flatten().count()))
}

fn number(count: usize) -> String {
    grouped(count as u64)
}

/// `None` where another finding says it all: for one file, and for a known bot.
fn of_group(group: &Group<'_>, kind: Kind, reason: &str, mut evidence: String) -> Option<Finding> {
    if group.is_crowd() {
        evidence += "; with so many alike, it may be the obvious solution";
    }
    let is_first_file = |member: &Member<'_>| member.sample.hashes == group.sample().hashes;
    let sides: (Vec<_>, Vec<_>) = group.0.iter().copied().partition(is_first_file);
    Finding::between([&sides.0, &sides.1], kind, reason, evidence)
        .filter(|_| group.known().is_none())
}

fn similar_play(groups: &[Group<'_>]) -> Vec<Finding> {
    let holder = |group: &Group<'_>| {
        let answers = group.sample().answers.iter().zip(0u64..);
        let feature = |(answer, at): (&Answer, u64)| Some(at << 32 | u64::from((*answer)?.get()));
        group.holding(answers.filter_map(feature).collect())
    };
    let holders = Vec::from_iter(groups.iter().map(holder));
    ranked_pairs(groups, &holders, Kind::SimilarPlay, "similar play", |pair, overlap| {
        let [a, b] = pair.map(|at| groups[at].sample());
        let score = overlap.weight / a.answers.len() as f64;
        // An example is one of the obvious ways to play, so an honest bot often shares a part of it.
        let is_example = pair.iter().any(|&at| groups[at].known().is_some());
        let is_mostly_alike = || 2 * a.agreements(b).count() > a.answers.len();
        (score >= MIN_PLAY_SCORE && (!is_example || is_mostly_alike())).then(|| {
            let [same, all, alone] =
                [a.agreements(b).count(), a.answers.len(), overlap.exclusive].map(number);
            (
                score,
                format!(
                    "the same in {same} of {all} probe answers, {alone} of which no other bot gives"
                ),
            )
        })
    })
}

/// Less those of the scripts that everyone was given.
fn own_passages(lineup: &Lineup<'_>, scripts: &[Group<'_>]) -> Vec<Holder> {
    fn passages(sample: &Sample) -> impl Iterator<Item = u64> {
        sample.script.iter().flat_map(|script| &script.passages).copied()
    }
    let given: HashSet<u64> =
        lineup.known.iter().flat_map(|known| passages(&known.sample)).collect();
    let own =
        |group: &Group<'_>| passages(group.sample()).filter(|hash| !given.contains(hash)).collect();
    scripts.iter().map(|group| group.holding(own(group))).collect()
}

fn similar_scripts(groups: &[Group<'_>], own: &[Holder]) -> Vec<Finding> {
    ranked_pairs(groups, own, Kind::SimilarScript, "similar scripts", |[a, b], overlap| {
        let (a, b) = (&own[a].features, &own[b].features);
        let shorter = a.len().min(b.len());
        let score = overlap.weight / shorter as f64;
        (score >= MIN_SCRIPT_SCORE && overlap.weight >= MIN_PASSAGES as f64).then(|| {
            let same = a.iter().filter(|hash| b.binary_search(hash).is_ok()).count();
            let [same, all, alone] = [same, shorter, overlap.exclusive].map(number);
            (score, format!("{same} of the shorter script's {all} passages are in both, {alone} of them in no other script"))
        })
    })
}

/// `judge` gives the score and the evidence of a pair that is to be reported.
fn ranked_pairs(
    groups: &[Group<'_>],
    holders: &[Holder],
    kind: Kind,
    reason: &str,
    judge: impl Fn([usize; 2], Overlap) -> Option<(f64, String)>,
) -> Vec<Finding> {
    let rarity = Rarity::new(holders);
    let finding = |pair: [usize; 2], overlap| {
        let (score, evidence) = judge(pair, overlap)?;
        let pair = pair.map(|at| &groups[at]);
        let is_allowed =
            pair.iter().filter_map(|group| group.known()).any(|known| known.is_starting_point);
        let finding = Finding::between(pair.map(Group::side), kind, reason, evidence)?;
        (!is_allowed).then(|| Finding { score: Some(rounded(score, 3)), ..finding })
    };
    // The class comes first in the lineup, so each pair with one of it starts there.
    let firsts = (0..groups.len()).filter(|&at| groups[at].0[0].is_in_class);
    let mut findings = Vec::new();
    for a in firsts {
        let overlaps = rarity.overlaps_of(a).into_iter();
        findings.extend(overlaps.filter_map(|(b, overlap)| finding([a, b], overlap)));
    }
    findings.sort_by(|a, b| b.score.unwrap_or_default().total_cmp(&a.score.unwrap_or_default()));
    findings
}

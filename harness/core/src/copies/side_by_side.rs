//! Two bots next to each other: where they agree, how rare that is, and where they differ.

use serde::Serialize;
use similar::{Algorithm, DiffTag};
use tank_arena::Probes;
use tank_games::Language;

use super::findings::{self, Finding};
use super::lineup::Lineup;
use super::sample::Sample;
use super::tokens::Script;
use crate::error::{Context, Result, ensure};
use crate::text;

/// Of the agreements, and again of the differences.
const MOMENTS_SHOWN: usize = 10;
/// Of each script. Aligning takes time that grows with the square of it.
const MAX_LINES_SHOWN: usize = 2_000;

#[derive(Debug, Serialize)]
pub struct SideBySide {
    pub names: [String; 2],
    /// Those that concern both.
    pub flags: Vec<Finding>,
    pub aspects: Vec<Agreement>,
    /// The rarest.
    pub agreements: Vec<Moment>,
    /// Spread over the probes.
    pub differences: Vec<Moment>,
    /// How to read the answers, if they need it.
    pub key: Option<&'static str>,
    /// Empty unless both are scripts.
    pub scripts: Vec<ScriptRow>,
}

#[derive(Debug, Serialize)]
pub struct Agreement {
    pub aspect: &'static str,
    pub same: usize,
    /// The situations that either bot got to.
    pub situations: usize,
}

#[derive(Debug, Serialize)]
pub struct Moment {
    pub situation: String,
    pub aspect: &'static str,
    pub answers: [String; 2],
    /// How many further bots, examples included, answer as the first does.
    pub others: usize,
}

#[derive(Debug, Serialize)]
pub struct ScriptRow {
    pub lines: [Option<Line>; 2],
    /// Whether their statements have the same tokens.
    pub same: bool,
}

#[derive(Debug, Serialize)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

impl SideBySide {
    pub(super) fn of(lineup: &Lineup<'_>, probes: &Probes<'_>, names: [&str; 2]) -> Result<Self> {
        let pair @ [a, b] = [named(lineup, names[0])?, named(lineup, names[1])?];
        ensure!(a.name != b.name, "{} is named twice; name two different bots", a.name);
        let aspects = probes.aspects();
        let mut rest = Vec::from_iter(lineup.members.iter().map(|member| member.sample));
        rest.retain(|&other| !std::ptr::eq(other, a) && !std::ptr::eq(other, b));
        let others =
            |at: usize| rest.iter().filter(|other| other.answers[at] == a.answers[at]).count();
        let moment = |at: usize| Moment {
            situation: probes.situation_in_words(at),
            aspect: aspects[at % aspects.len()],
            answers: pair.map(|bot| probes.answer_in_words(at, bot.answers[at])),
            others: others(at),
        };
        let mut same = Vec::from_iter(a.agreements(b));
        let different =
            Vec::from_iter((0..a.answers.len()).filter(|&at| a.answers[at] != b.answers[at]));
        let agreement = |(number, &aspect)| {
            let count =
                |all: &[usize]| all.iter().filter(|&at| at % aspects.len() == number).count();
            Agreement { aspect, same: count(&same), situations: count(&same) + count(&different) }
        };
        let aspects = aspects.iter().enumerate().map(agreement).collect();
        same.sort_by_cached_key(|&at| others(at));
        let spread =
            different.iter().copied().step_by(different.len().div_ceil(MOMENTS_SHOWN).max(1));
        let concerns_both = |flag: &Finding| {
            pair.iter().all(|own| flag.names.contains(&own.name) || flag.others.contains(&own.name))
        };
        Ok(SideBySide {
            names: pair.map(|bot| bot.name.clone()),
            flags: findings::of(lineup).into_iter().filter(concerns_both).collect(),
            aspects,
            agreements: same.into_iter().take(MOMENTS_SHOWN).map(moment).collect(),
            differences: spread.map(moment).collect(),
            key: probes.key(),
            scripts: match (&a.script, &b.script) {
                (Some(left), Some(right)) => aligned([left, right]),
                _ => Vec::new(),
            },
        })
    }
}

fn named<'a>(lineup: &Lineup<'a>, name: &str) -> Result<&'a Sample> {
    let name = text::composed(name);
    let samples = || lineup.members.iter().map(|member| member.sample);
    // A name with control codes is shown, and so typed, with them spelt out.
    let as_shown = || samples().find(|sample| text::printable(&sample.name) == name);
    samples().find(|sample| sample.name == name).or_else(as_shown).with_context(|| {
        let hint = match text::closest(&name, samples().map(|sample| sample.name.as_str())) {
            Some(meant) => format!("did you mean {meant}?"),
            None => "write it as the flags do".into(),
        };
        format!("there is no bot {name:?} that can play; {hint}")
    })
}

/// Two scripts of one language, with like statements in one row.
pub fn aligned_scripts(language: Language, texts: [String; 2]) -> Vec<ScriptRow> {
    aligned(texts.map(|text| Script::new(language, text)).each_ref())
}

/// Comments are shown too, since one that both have says much. Empty lines are not.
fn aligned(scripts: [&Script; 2]) -> Vec<ScriptRow> {
    let blocks = scripts.map(|script| script.blocks(MAX_LINES_SHOWN));
    let [left, right] =
        blocks.each_ref().map(|side| Vec::from_iter(side.iter().map(|block| block.hash)));
    let mut rows = Vec::new();
    for change in similar::capture_diff_slices(Algorithm::Myers, &left, &right) {
        let (tag, left, right) = change.as_tag_tuple();
        for at in 0..left.len().max(right.len()) {
            let sides = [&blocks[0][left.clone()], &blocks[1][right.clone()]];
            let sides = sides.map(|side| side.get(at).map_or(&[][..], |block| &block.lines));
            let line = |&(number, text): &(usize, &str)| Line { number, text: text.into() };
            rows.extend((0..sides[0].len().max(sides[1].len())).map(|at| ScriptRow {
                lines: sides.map(|side| side.get(at).map(line)),
                same: tag == DiffTag::Equal,
            }));
        }
    }
    rows
}

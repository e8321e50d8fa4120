//! How many copies are found, and how many honest pairs are flagged. It follows from the seeds alone.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use tank_arena::{Arena, Probes};
use tank_core::bots::builtins;
use tank_core::copies::{Comparer, Finding, Kind, Sample};
use tank_games::{Game, Rules};

use crate::derive::Source;
use crate::made_up::{self, Builder};

/// The thresholds were set on the bots at even places in the class, with copies of another seed.
const SEED: &str = "held-out";
const CONSTANTS_A_BOT: usize = 5;
const CHANGED: &str = "one constant changed";

struct Bench<'a> {
    arena: &'a Arena,
    comparer: Comparer<'a>,
    probes: Probes<'a>,
    optimised: Builder,
    unoptimised: Builder,
    sources: Vec<Source>,
}

struct Probed {
    sample: Sample,
    answers: Vec<tank_arena::Answer>,
}

/// By line of the table: how many were flagged, of how many.
#[derive(Default)]
struct Counts(BTreeMap<String, [u32; 2]>);

impl Counts {
    fn add(&mut self, line: impl Into<String>, is_flagged: bool) {
        let [flagged, all] = self.0.entry(line.into()).or_default();
        (*flagged, *all) = (*flagged + u32::from(is_flagged), *all + 1);
    }

    fn percent(&self, line: &str) -> f64 {
        100.0 * f64::from(self.0[line][0]) / f64::from(self.0[line][1])
    }
}

fn flags_both(findings: &[Finding], names: [&str; 2]) -> Vec<Kind> {
    let has = |finding: &Finding, name: &str| finding.names.iter().any(|own| own == name);
    let has_both = |finding: &&Finding| has(finding, names[0]) && has(finding, names[1]);
    findings.iter().filter(has_both).map(|finding| finding.kind).collect()
}

impl Bench<'_> {
    fn probe(&self, name: &str, source: &Source, builder: &Builder) -> Result<Probed> {
        let file = builder.build(source).map_err(|error| anyhow!("{}: {error}", source.name))?;
        let bot = crate::load(self.arena, name, file)?;
        let answers = self.arena.in_parallel(|| self.probes.put_to(&bot))?;
        Ok(Probed { sample: self.comparer.sample(&bot)?, answers })
    }

    /// Each copy joins the honest class alone.
    fn count_copies(&self, at: usize, class: &[Probed], counts: &mut Counts) -> Result<()> {
        let source = &self.sources[at];
        let judge = |copy: &Source, builder| {
            let copy = self.probe("copy", copy, builder)?;
            let all = Vec::from_iter(class.iter().chain([&copy]).map(|bot| &bot.sample));
            let kinds = flags_both(&self.comparer.findings(&all, &[]), [&source.name, "copy"]);
            anyhow::Ok((kinds, copy.answers != class[at].answers))
        };
        let disguised = source.renamed().reformatted();
        for (line, copy, builder) in [
            ("rebuilt", source, &self.unoptimised),
            ("renamed", &source.renamed(), &self.optimised),
            ("reformatted", &source.reformatted(), &self.optimised),
            ("rebuilt, renamed and reformatted", &disguised, &self.unoptimised),
        ] {
            counts.add(format!("exact: {line}"), !judge(copy, builder)?.0.is_empty());
        }
        let half = if at % 2 == 1 { "kept aside" } else { "used for tuning" };
        for copy in source.renamed().with_one_constant_changed(CONSTANTS_A_BOT, SEED) {
            let (kinds, plays_differently) = judge(&copy.reformatted(), &self.optimised)?;
            counts.add(format!("{CHANGED}, bots {half}"), !kinds.is_empty());
            if plays_differently {
                let line = format!("{CHANGED}, bots {half}: play differs, and is flagged for it");
                counts.add(line, kinds.contains(&Kind::SimilarPlay));
            }
            if kinds.is_empty() {
                println!("missed: a changed copy of {}", source.name);
            }
        }
        Ok(())
    }

    fn count_honest_pairs(&self, class: &[Probed], counts: &mut Counts) {
        let findings =
            self.comparer.findings(&Vec::from_iter(class.iter().map(|bot| &bot.sample)), &[]);
        for Finding { reason, names, others, evidence, .. } in &findings {
            let names = [&names[..], others].concat().join(", ");
            println!("honest, and flagged: {reason}: {names}; {evidence}");
        }
        for (a, b) in (0..class.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let names = [a, b].map(|at| class[at].sample.name.as_str());
            let is_flagged = !flags_both(&findings, names).is_empty();
            if class[a].answers == class[b].answers {
                counts.add("honest pairs that play the same", is_flagged);
                continue;
            }
            counts.add("honest pairs", is_flagged);
            if a % 2 == 1 || b % 2 == 1 {
                counts.add("honest pairs with a bot that was kept aside", is_flagged);
            }
            if names.iter().all(|name| name.starts_with("tutorial")) {
                counts.add("honest pairs of the tutorial's solutions", is_flagged);
            }
        }
    }

    fn count_examples(&self, counts: &mut Counts) -> Result<()> {
        for name in builtins(Game::Tank).filter(|bot| !bot.is_for_beacons()).map(|bot| bot.name) {
            let source = made_up::source(&made_up::repo(&format!("bots/examples/tank/{name}.rs")));
            let likeness =
                self.comparer.likeness(&self.probe("copy", &source, &self.unoptimised)?.sample);
            let is_found = likeness.is_some_and(|text| text.ends_with(name));
            counts.add("exact: an example, rebuilt", is_found);
        }
        Ok(())
    }
}

pub fn run() -> Result<()> {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bot-cache");
    let arena = &Arena::new(&crate::sandbox(Some(&cache))?, Rules::default())?;
    let (comparer, probes) = (Comparer::new(arena, Game::Tank)?, Probes::new(arena, Game::Tank));
    let [optimised, unoptimised] = [true, false].map(Builder::new);
    let sources = made_up::class();
    let bench = Bench { arena, comparer, probes, optimised, unoptimised, sources };
    let honest = |source: &Source| bench.probe(&source.name, source, &bench.optimised);
    let class: Vec<_> =
        arena.in_parallel(|| bench.sources.par_iter().map(honest).collect::<Result<_>>())?;

    let mut counts = Counts::default();
    bench.count_honest_pairs(&class, &mut counts);
    bench.count_examples(&mut counts)?;
    for at in 0..class.len() {
        bench.count_copies(at, &class, &mut counts)?;
    }
    for (line, [flagged, all]) in &counts.0 {
        println!("{:5.1}%  {line} ({flagged} of {all})", counts.percent(line));
    }
    let mut exact = counts.0.keys().filter(|line| line.starts_with("exact"));
    ensure!(exact.all(|line| counts.percent(line) == 100.0), "an exact copy was missed");
    ensure!(counts.percent(&format!("{CHANGED}, bots kept aside")) >= 80.0, "under 80% were found");
    ensure!(counts.percent("honest pairs") < 2.0, "2% of the honest pairs or more were flagged");
    Ok(())
}

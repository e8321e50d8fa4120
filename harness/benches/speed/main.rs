//! The figures of docs/development/performance.md. Run it on a quiet machine:
//!
//! `HARNESS_BASELINE=/path/to/harness cargo bench --bench speed [-- SECTION...]`

mod class;
mod misbehaviour;
mod native;
mod one_core;
mod python;
#[path = "../../../tests/sandbox/slow.rs"]
mod slow;
mod slow_bots;
mod workbench;

use anyhow::{Result, ensure};
use workbench::Workbench;

type Section = fn(&Workbench) -> Result<()>;

const SECTIONS: [(&str, Section); 9] = [
    ("core", one_core::run),
    ("threads", class::threads),
    ("class", class::full_size),
    ("slow", slow_bots::run),
    ("messy", class::messy),
    ("single", one_core::single_match),
    ("python", python::run),
    ("misbehaving", misbehaviour::run),
    ("scale", class::scale),
];
/// It takes minutes, so it runs only when it is named.
const LONG_SECTION: &str = "scale";

fn main() -> Result<()> {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    ensure!(chosen.iter().all(|word| names.contains(&&**word)), "the sections are {names:?}");
    for (name, section) in SECTIONS {
        if chosen.iter().any(|word| word == name) || (chosen.is_empty() && name != LONG_SECTION) {
            println!("== {name}");
            section(&Workbench::new()?)?;
        }
    }
    Ok(())
}

//! The figures of docs/development/performance.md. Run it on a quiet machine:
//!
//! `cargo bench --bench speed [-- core threads class scale single misbehaving]`

mod class;
mod misbehaviour;
mod native;
mod one_core;
mod workbench;

use anyhow::Result;
use workbench::Workbench;

type Section = fn(&Workbench) -> Result<()>;

const SECTIONS: [(&str, Section); 6] = [
    ("core", one_core::run),
    ("threads", class::threads),
    ("class", class::full_size),
    ("scale", class::scale),
    ("single", one_core::single_match),
    ("misbehaving", misbehaviour::run),
];

fn main() -> Result<()> {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("== {name}");
            section(&Workbench::new()?)?;
        }
    }
    Ok(())
}

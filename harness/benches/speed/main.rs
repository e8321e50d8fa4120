//! The figures of docs/development/performance.md. Run it on a quiet machine:
//!
//! `HARNESS_BASELINE=/path/to/harness cargo bench --bench speed [-- SECTION...]`

mod beacons;
mod class;
#[path = "../common/mod.rs"]
mod common;
mod misbehaviour;
mod native;
mod one_core;
mod python;
#[path = "../../../tests/sandbox/slow.rs"]
mod slow;
mod slow_bots;
mod workbench;

use anyhow::Result;
use workbench::Workbench;

type Section = fn(&Workbench) -> Result<()>;

const SECTIONS: [(&str, Section); 11] = [
    ("core", one_core::run),
    ("threads", class::threads),
    ("class", class::full_size),
    ("slow", slow_bots::run),
    ("messy", class::messy),
    ("single", one_core::single_match),
    ("python", python::run),
    ("fairness", beacons::fairness),
    ("search", beacons::speed),
    ("misbehaving", misbehaviour::run),
    ("scale", class::scale),
];
/// It takes minutes, so it runs only when it is named.
const LONG_SECTION: &str = "scale";

fn main() -> Result<()> {
    common::run_sections(&SECTIONS, &[LONG_SECTION], |section| section(&Workbench::new()?))
}

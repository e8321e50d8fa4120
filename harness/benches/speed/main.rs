//! The figures of docs/development/performance.md. Run it on a quiet machine:
//!
//! `HARNESS_BASELINE=/path/to/harness cargo bench --bench speed [-- SECTION...]`

mod beacons;
mod class;
#[path = "../common/mod.rs"]
mod common;
mod debugger;
mod java;
mod misbehaviour;
mod native;
mod one_core;
mod python;
#[path = "../../../tests/sandbox/slow.rs"]
mod slow;
mod slow_bots;
#[path = "../../../tests/server/solutions.rs"]
#[allow(dead_code, reason = "the server's benchmark uses the rest")]
mod solutions;
mod workbench;

use anyhow::Result;
use workbench::Workbench;

type Section = fn(&Workbench) -> Result<()>;

const SECTIONS: [(&str, Section); 14] = [
    ("core", one_core::run),
    ("threads", class::threads),
    ("class", class::full_size),
    ("slow", slow_bots::run),
    ("messy", class::messy),
    ("single", one_core::single_match),
    ("python", python::run),
    ("fairness", beacons::fairness),
    ("search", beacons::speed),
    ("java", java::run),
    ("debugger", debugger::run),
    ("misbehaving", misbehaviour::run),
    ("scale", class::scale),
    ("sampled", beacons::python_class),
];
/// They take many minutes, so they run only when they are named.
const LONG_SECTIONS: [&str; 2] = ["scale", "sampled"];

fn main() -> Result<()> {
    common::run_sections(&SECTIONS, &LONG_SECTIONS, |section| section(&Workbench::new()?))
}

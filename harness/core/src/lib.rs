//! What the harness does, apart from how it is asked. It prints nothing and runs no compiler.
//!
//! A use case is one function from a plain request to a report. This crate is a part of
//! `tank-harness` and has no stable API.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]
#![deny(clippy::print_stdout, clippy::print_stderr)]

// A module uses only those above it. A test holds this order, and the blank lines keep rustfmt off it.

pub mod message;

pub mod error;

pub mod text;

pub mod files;
pub mod outputs;

pub mod progress;

pub mod stats;

pub mod report;

pub mod sheet;

pub mod languages;

pub mod bots;

pub mod contest;

pub mod matches;

pub mod copies;

pub mod class;

pub mod tournament;

pub mod grade;

pub mod site;

pub mod submissions;

pub mod import;

pub mod gradebook;

pub mod spar;

pub mod lab;

//! The `harness` command: flags into requests, and reports onto a terminal.
//!
//! This library exists for its tests, and has no stable API.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]

pub mod cli;
mod play;
pub mod project;

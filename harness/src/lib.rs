//! The `harness` command. This library exists for its tests and benchmarks, and has no stable API.

pub mod account;
pub mod bots;
pub mod check;
pub mod cli;
pub mod contest;
pub mod course;
pub mod dictionary;
pub mod entries;
pub mod files;
pub mod grade;
pub mod pages;
pub mod play;
pub mod project;
pub mod series;
pub mod stats;
pub mod submission;
pub mod text;
pub mod tournament;
pub mod verify;

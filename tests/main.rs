//! All integration tests, in one binary so that wasmtime is linked once.

mod architecture;
mod copies;
mod example_bots;
mod grading;
mod java;
mod languages;
mod limits;
mod manual;
mod outputs;
mod pages;
mod puzzles;
mod python;
mod sandbox;
mod server;
mod student_tools;
mod support;
mod tank;
mod tournaments;

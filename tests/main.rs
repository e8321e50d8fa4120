//! All integration tests, in one binary so that wasmtime is linked once.

mod architecture;
mod contest;
mod copies;
mod course;
mod example_bots;
mod limits;
mod manual;
mod outputs;
mod pages;
mod puzzles;
mod python;
mod sandbox;
mod server;
mod student;
mod support;
mod tank;

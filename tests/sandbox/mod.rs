//! Admission, limits and toolchains.

mod cache;
mod containment;
mod damaged_files;
mod hosts;
mod misbehaving;
mod refusals;
mod toolchains;

//! Admission, limits and toolchains.

#[cfg(unix)]
mod backstop;
mod cache;
mod containment;
mod damaged_files;
mod differential;
mod estimates;
mod generator;
mod hosts;
mod leftovers;
mod misbehaving;
mod refusals;
mod slow;
mod threads;
mod toolchains;

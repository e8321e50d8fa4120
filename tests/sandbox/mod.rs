//! Admission, limits and toolchains.

#[cfg(unix)]
mod backstop;
mod cache;
mod containment;
mod damaged_files;
mod hosts;
mod misbehaving;
mod refusals;
mod toolchains;

//! Admission, limits and toolchains.

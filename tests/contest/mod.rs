//! Tournaments, run folders, contest files and comparisons.

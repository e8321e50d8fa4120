//! The puzzles, for people.

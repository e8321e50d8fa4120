//! Ratings, intervals and the sequential test.

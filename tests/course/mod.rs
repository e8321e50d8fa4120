//! Grading, course downloads and gradebooks.

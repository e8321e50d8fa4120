//! Gradebooks, teams files and Gradescope.

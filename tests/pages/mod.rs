//! The viewer and the contest site.

//! From a new project to a submission.
